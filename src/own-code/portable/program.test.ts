import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { runOnModel } from '../../model/run.ts'
import { judge } from '../../scenario/judge.ts'
import { planOf, resolveSetup } from '../../scenario/setup.ts'
import { digestOf } from '../../trace/digest.ts'
import { Trace } from '../../trace/trace.ts'
import { loadCodeFile } from '../node/load-file.ts'
import { loadProgram } from './program.ts'

const FOLDER = 'examples/own-code'
const replays = readFileSync(`${FOLDER}/README.md`, 'utf8').matchAll(
  /^npx faultline run \S+\/(\w+)\.ts (.+)$/gm,
)
const FINDINGS = new Map([...replays].map(([, name, words]) => [name, words.split(/ ?--fault /).slice(1)]))

async function play(scenario, faults) {
  const setup = resolveSetup(scenario, { faults })
  const { trace } = await runOnModel(planOf(setup), { seed: setup.seed })
  const { verdict, violations } = judge(setup, new Trace(trace))
  return { verdict, violations, digest: digestOf(trace) }
}

test.each([
  ['counter', 'assertion'],
  ['lock', 'overlap'],
  ['cache', 'assertion'],
])('the %s makes the very run that the command line makes', async (name, kind) => {
  const path = `${FOLDER}/${name}.ts`
  const program = await loadProgram(readFileSync(path, 'utf8'), path)
  const run = await play(program, FINDINGS.get(name))
  expect(run.violations).toMatchObject([{ kind }])
  expect(run).toEqual(await play(await loadCodeFile(path), FINDINGS.get(name)))
})
