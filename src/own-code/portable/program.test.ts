import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { loadCodeFile } from '../node/load-file.ts'
import { libraryText } from './library-text.ts'
import { loadProgramWith } from './portable-code.ts'
import { loadProgram } from './program.ts'
import { importsOf, librariesOf } from './read-imports.ts'
import { endingsOf, play } from './testing/play.ts'

const FOLDER = 'examples/own-code'
const replays = readFileSync(`${FOLDER}/README.md`, 'utf8').matchAll(
  /^npx faultline run \S+\/(\w+)\.ts (.+)$/gm,
)
const FINDINGS = new Map([...replays].map(([, name, words]) => [name, words.split(/ ?--fault /).slice(1)]))
const DEFINITION = 'defineScenario({ topology: single(), clients: { A() {} } })'
const IMPORT = "import { defineScenario, single } from 'faultline'"

test.each([
  ['counter', 'assertion'],
  ['lock', 'overlap'],
  ['cache', 'assertion'],
])('the %s makes the very run that the command line makes', async (name, kind) => {
  const path = `${FOLDER}/${name}.ts`
  const choices = { faults: FINDINGS.get(name) }
  const run = await play(await loadProgram(readFileSync(path, 'utf8'), path), choices)
  expect(run.violations).toMatchObject([{ kind }])
  expect(run).toEqual(await play(await loadCodeFile(path), choices))
})

test('each ending has its client and line, as on the command line', async () => {
  const path = 'src/own-code/portable/testing/endings.ts'
  const text = readFileSync(path, 'utf8')
  const endings = await endingsOf(await loadProgram(text, path))
  const kinds = { overlap: 'overlap', asserts: 'assertion', stuck: 'stuck' }
  for (const [name, { ending }] of Object.entries(endings)) {
    const line = text.split('\n').findIndex((each) => each.endsWith(`// ${name}`)) + 1
    expect([name, ending]).toEqual([name, line ? `${kinds[name] ?? 'uncaught'} in B at ${line}` : 'holds'])
  }
  expect(endings).toEqual(await endingsOf(await loadCodeFile(path)))
  // The test in Chromium expects the same.
  await expect(`${JSON.stringify(endings, null, 2)}\n`).toMatchFileSnapshot('testing/endings.json')
})

test.each([
  ["\nimport fs from 'node:fs'", 'program-import', 2],
  ["\n\nfunction later() { return import('bullmq') }", 'program-import', 3],
  ["export * from './other.ts'", 'program-import', 1],
  ["\nrequire('ne' + 't')", 'program-import', 2],
  ["\nrequire('io' + 'redis')", 'computed-import', 2],
  ['let a\nlet a', 'does-not-build', 2],
  ['\n\nconst a = (', 'does-not-build', 3],
  ['\nconst a = /(/', 'does-not-build', 2],
  ['\nnamespace Lost { export const a = 1 }', 'program-feature', 2],
  ['\nnew MessageChannel()', 'program-feature', 2],
  ["import {\n singel } from 'faultline'\nsingel()", 'misspelt-export', 2],
  ["\nfetch('http://localhost')", 'not-simulated', 2],
  ['type A = 1\nnull.a', 'load-failed', 2],
  ['', 'no-definition', undefined],
  [`${IMPORT}\nexport default ${DEFINITION.replace('()', "({ config: { hz: 'x' } })")}`, 'bad-setting', 2],
])('%j is refused at its line', async (text, kind, line) => {
  const problem = await loadProgram(text).catch((error) => error)
  expect([problem.kind, problem.place.file, problem.place.line]).toEqual([kind, 'program.ts', line])
  expect(problem.message.includes('npx faultline run program.ts')).toBe(kind.startsWith('program-'))
})

test('CommonJS loads, and only the libraries that it names', async () => {
  const text = `const { defineScenario, single } = require('faultline')
    const later = () => require('redlock') // require('ioredis')
    module.exports = ${DEFINITION}`
  const asked = []
  const { source } = await loadProgramWith((name) => (asked.push(name), libraryText(name)), text)
  expect(source).toMatchObject({
    isProgram: true,
    ownCode: { clients: ['A'] },
    files: { 'program.ts': text },
  })
  expect([asked, librariesOf(text)]).toEqual(Array(2).fill(['node', 'redlock']))
  expect(importsOf(`import type { Job } from 'bullmq'\n${IMPORT}`)).toEqual(['faultline'])
})
