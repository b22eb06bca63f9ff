import { format, resolveConfig } from 'prettier'
import { expect, test } from 'vitest'
import { RULES } from '../validate/rules/index.ts'
import { REDIS_COMMANDS, REDIS_SUBCOMMANDS } from '../redis/commands/redis-names.ts'
import { allCommands, FAMILIES } from '../redis/commands/table.ts'

const DOC = new URL('../../docs/reference/commands.md', import.meta.url).pathname
const HEAD = `# Commands

<!-- Generated from the command table by \`npm run docs:commands\`. -->

Each command below answers as Redis 7.0.15 does, in RESP2 and in RESP3. An **exact** command's reply must equal a real server's, byte for byte.
For the others, a table says what Redis leaves open, and so may differ when the two are compared. A list gives the known
differences. [The model](model.md) has those that belong to no one command.`

const modelled = new Set(allCommands().map(({ name }) => name))
const TITLES = { geo: 'GEO', hyperloglog: 'HyperLogLog', pubsub: 'Pub/sub' }
const spelled = (name) => `\`${name.replace('|', ' ').toUpperCase()}\``
const listed = (specs) => specs.map(({ name }) => spelled(name)).join(', ')

/** Each note once, with the commands that have it. */
function grouped(specs, noteOf) {
  const notes = new Set(specs.map(noteOf).filter(Boolean))
  return [...notes].map((note) => [listed(specs.filter((spec) => noteOf(spec) === note)), note])
}

function section([family, specs]) {
  const sorted = specs.toSorted((one, other) => one.name.localeCompare(other.name, 'en'))
  const exact = sorted.filter(({ name, differs }) => !differs && !RULES.has(name))
  const rows = grouped(sorted, ({ name }) => RULES.get(name)?.name).map((cells) => `| ${cells.join(' | ')} |`)
  return [
    `## ${TITLES[family] ?? family[0].toUpperCase() + family.slice(1).replace('-', ' ')}`,
    exact.length > 0 ? `Exact: ${listed(exact)}.` : '',
    rows.length > 0 ? ['| Command | Left open |', '| - | - |', ...rows].join('\n') : '',
    grouped(sorted, ({ differs }) => differs)
      .map(([names, note]) => `- ${names}: ${note}`)
      .join('\n'),
  ].join('\n\n')
}

test('the docs list every command, with its known differences', async () => {
  const subcommands = [...REDIS_SUBCOMMANDS].flatMap(([container, names]) =>
    [...names].map((name) => `${container}|${name}`),
  )
  const refused = [...REDIS_COMMANDS, ...subcommands].filter((name) => !modelled.has(name))
  const tail = `## Not modelled\n\nEach gets an error that says so: ${refused.map(spelled).join(', ')}.`
  const markdown = [HEAD, ...Object.entries(FAMILIES).map(section), tail].join('\n\n')
  await expect(await format(markdown, { ...(await resolveConfig(DOC)), filepath: DOC })).toMatchFileSnapshot(
    DOC,
  )
})

test('no command is declared twice, and every rule is for a command of a node or a Sentinel', () => {
  expect(modelled.size).toBe(allCommands().length)
  expect([...RULES.keys()].filter((name) => !modelled.has(name) && !name.startsWith('sentinel|'))).toEqual([])
})
