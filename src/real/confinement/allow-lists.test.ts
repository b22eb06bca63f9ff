import { expect, test } from 'vitest'
import { allCommands } from '../../redis/commands/table.ts'
import { SETTINGS as MODEL_SETTINGS } from '../../redis/config/config.ts'
import { SENTINEL_SUBCOMMANDS } from '../../redis/sentinel/subcommands.ts'
import * as allowed from './allow-lists.ts'
import { refusedSettingOf } from './vetting.ts'

const without = (names, others) => names.filter((name) => !others.includes(name)).sort()
const settings = [...allowed.SETTINGS, ...allowed.RUNNING_SETTINGS]

test('the commands on the list are those of the model, but for a known few', () => {
  const { NODE_COMMANDS, LUA_COMMANDS, DIALLING_COMMANDS, REPLICA_COMMANDS } = allowed
  const listed = [...NODE_COMMANDS, ...LUA_COMMANDS, ...DIALLING_COMMANDS, ...REPLICA_COMMANDS]
  const modelled = allCommands()
    .map(({ name }) => name)
    .filter((name) => !name.startsWith('command|'))
  expect(without(modelled, listed)).toEqual(['debug', 'monitor', 'shutdown'])
  expect(without(listed, modelled)).toEqual(['restore'])
  expect(allowed.SENTINEL_COMMANDS.filter((name) => name.startsWith('sentinel|')).sort()).toEqual(
    Object.keys(SENTINEL_SUBCOMMANDS).sort(),
  )
})

test('each setting that Redis 7.0 lets change is either on the list or refused by name', () => {
  const changeable = [...MODEL_SETTINGS]
    .filter(([, { access }]) => access !== 'immutable')
    .map(([name]) => name)
  const refused = changeable.filter((name) => refusedSettingOf(['CONFIG', 'SET', name, '']))
  expect(without(changeable, refused)).toEqual(
    without([...settings, ...allowed.PASSWORD_SETTINGS], ['databases', 'rdbchecksum']),
  )
})

test('no setting on the list but a password keeps text, which CONFIG REWRITE would put in a file', () => {
  const keepsText = (name) => MODEL_SETTINGS.get(name).normalise('1\nport 1', '') === '1\nport 1'
  expect(keepsText('masteruser')).toBe(true)
  expect(settings.filter(keepsText)).toEqual([])
})
