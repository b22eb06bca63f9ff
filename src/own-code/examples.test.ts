import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { runOnModel } from '../model/run.ts'
import { judge } from '../scenario/judge.ts'
import { planOf, resolveSetup } from '../scenario/setup.ts'
import { Trace } from '../trace/trace.ts'
import { cuesOf } from './cues.ts'
import { loadCodeFile } from './node/load-file.ts'
import { Machine } from './process/machine.ts'

const FOLDER = 'examples/own-code'
const replays = readFileSync(`${FOLDER}/README.md`, 'utf8').matchAll(
  /^npx faultline run \S+\/(\w+)\.ts (.+)$/gm,
)
const FINDINGS = new Map([...replays].map(([, name, words]) => [name, words.split(/ ?--fault /).slice(1)]))

async function play(scenario, faults) {
  const setup = resolveSetup(scenario, { faults })
  const plan = planOf(setup)
  const trace = new Trace((await runOnModel(plan, { seed: setup.seed })).trace)
  return { plan, trace, ...judge(setup, trace) }
}

test.each([
  ['counter', 'assertion'],
  ['lock', 'overlap'],
  ['cache', 'assertion'],
  ['queue', 'assertion'],
])("the README's faults break the %s, and not its fix", { timeout: 60_000 }, async (name, kind) => {
  const faults = FINDINGS.get(name)
  const broken = await loadCodeFile(`${FOLDER}/${name}.ts`)
  expect((await play(broken, [])).verdict).toBe('holds')
  expect((await play(broken, faults)).violations).toMatchObject([{ kind }])
  expect((await play(await loadCodeFile(`${FOLDER}/${name}-fixed.ts`), faults)).verdict).toBe('holds')
})

test('a fault is tied to what is on its way, or else to the last step', { timeout: 60_000 }, async () => {
  const counter = await loadCodeFile(`${FOLDER}/counter.ts`)
  const { trace } = await play(counter, [])
  const request = trace.all('command', 'A').filter(({ command }) => command === 'INCR')[2]
  const reply = trace.all('command').find(({ cause }) => cause === request.id)
  const marksAt = async (atUs) => {
    const run = await play(counter, [`reset:A@${atUs / 1000}`])
    return cuesOf(run.plan, run.trace).faults[0].marks.map(({ step, nth, isHeld, delayUs }) => [
      step.kind,
      nth,
      isHeld,
      delayUs,
    ])
  }
  expect(await marksAt(request.atUs + 1)).toEqual([['send', 3, true, 0]])
  expect(await marksAt(reply.endUs)).toEqual([['reply', 3, true, 0]])
  expect(await marksAt(reply.endUs + 500)).toEqual([['note', 3, false, 500]])
})

test("among real servers' addresses too, the usual one means redis1 and a stranger's means none", () => {
  const world = { addressOf: () => ['127.0.0.1', '40001'] }
  const machine = new Machine({}, { world, topology: { nodes: [{ name: 'redis1' }] }, seed: 1 })
  const serversAt = (port) => ['localhost', '127.0.0.1'].map((host) => machine.serverAt({ host, port }))
  expect([6379, 40001].flatMap(serversAt)).toEqual(Array(4).fill('redis1'))
  expect(serversAt(40002)).toEqual([undefined, undefined])
})
