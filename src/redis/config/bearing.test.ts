import { expect, test } from 'vitest'
import { laterVersionOf, NO_BEARING, PLACEMENT } from './bearing.ts'
import { FILE_SETTINGS } from './config.ts'
import { MODELLED_SETTINGS } from './settings.ts'

// To report a setting is not to follow it.
const sources = Object.values(
  import.meta.glob(
    ['../**/*.ts', '!./*', '!**/*.test.ts', '!**/testing/**', '!**/info.ts', '!../sentinel/**'],
    {
      query: '?raw',
      import: 'default',
      eager: true,
    },
  ),
).map((source) => source.replace(/\/\*[^]*?\*\/|\/\/.*/g, ''))

function isRead(name) {
  const reading = new RegExp(
    String.raw`config(\.${name}\b(?!-)|\[[^\]]*'${name}')|\{[^}]*\b${name}\b[^}]*\} = [\w.]*config\b`,
  )
  return sources.some((source) => reading.test(source))
}

test('the model reads each setting that is said to take effect, and no other', () => {
  const names = new Set([...FILE_SETTINGS.values()].map(({ name }) => name))
  expect([...names].filter((name) => isRead(name) !== name in MODELLED_SETTINGS)).toEqual([])
})

test('a setting has one bearing, under its present name', () => {
  const listed = [...Object.keys(MODELLED_SETTINGS), ...NO_BEARING, ...PLACEMENT]
  expect(listed.filter((name, at) => listed.indexOf(name) < at)).toEqual([])
  expect(listed.filter((name) => FILE_SETTINGS.get(name)?.name !== name)).toEqual([])
  expect([...FILE_SETTINGS.keys()].filter(laterVersionOf)).toEqual([])
})
