import { expect, test } from 'vitest'
import { runOnModel } from '../../model/run.ts'
import { loadProgram } from '../../own-code/portable/program.ts'
import { verdictOf } from '../../scenario/judge.ts'
import { planOf, resolveSetup } from '../../scenario/setup.ts'
import { Trace } from '../../trace/trace.ts'
import { GROUPS, loadScenario } from '../index.ts'
import { describeGroup, flawsOf } from '../testing/describe-group.ts'
import { ENDINGS } from '../testing/endings.ts'
import { play } from '../testing/play.ts'
import { choicesForProgram } from './variants.ts'

describeGroup('libraries', {
  'resend-twice': { movedOut: [{ resetAfterMs: 400 }] },
  'frozen-master': { movedOut: [{ freezeMs: 500 }] },
  'offline-queue': { movedOut: [{ outageMs: 100 }] },
  'subscriber-gap': { movedOut: [{ gapMs: 10 }] },
})

const ROWS = GROUPS.libraries.flatMap((id) => Object.entries(ENDINGS[id]).map((row) => [id, ...row]))

test.each(ROWS)(
  '%s %s defines what its plan stages, and alone it also ends %s',
  async (id, variant, ending) => {
    const setup = resolveSetup(await loadScenario(id), { variant })
    const { program } = setup.scenario.variants[variant]
    const alone = await loadProgram(program.files['program.ts'])
    expect(alone.source).toEqual(program)
    const opened = resolveSetup(alone, choicesForProgram(setup, program))
    const { trace } = await runOnModel(planOf(opened), { seed: opened.seed })
    expect(verdictOf(opened, new Trace(trace)).verdict).toBe(ending)
  },
)

test.each([
  ['resend-twice', 'default', 'ran reply-lost resent ran-again tally', { paid: 3, counted: 4, resent: 1 }],
  [
    'resend-twice',
    'request-id',
    'ran reply-lost resent recognised tally',
    { paid: 3, counted: 3, resent: 1 },
  ],
  ['frozen-master', 'default', 'sent still-there written-old', { written: 5 }],
  ['frozen-master', 'failover-detector', 'sent hangs-up written', { written: 5 }],
  ['frozen-master', 'socket-timeout', 'sent hangs-up written', { written: 5 }],
  ['offline-queue', 'default', 'asked overdue reconnects answered-after', { answered: 10, lateRequests: 5 }],
  ['offline-queue', 'fail-fast', 'asked answered-without reconnects', { answered: 10, lateRequests: 0 }],
  ['subscriber-gap', 'pubsub', 'unheard reconnects skips', { received: 6, missed: 2 }],
  ['subscriber-gap', 'stream', 'stored reconnects catches-up', { received: 8, missed: 0 }],
])('%s %s tells %s', async (id, variant, keys, metrics) => {
  const run = await play(id, variant)
  expect(run.story.map(({ key }) => key).filter((key) => !key.startsWith('run.'))).toEqual(keys.split(' '))
  expect(run.metrics).toMatchObject(metrics)
})

test.each([
  ['resend-twice', 'request-id', {}, 'crash:redis1@1400', 'unknown'],
  ['frozen-master', 'socket-timeout', { socketTimeoutMs: 15_000, freezeMs: 20_000 }, '', 'violated'],
  ['frozen-master', 'default', { freezeMs: 6000 }, '', 'holds'],
  ['frozen-master', 'socket-timeout', { freezeMs: 15_000 }, 'pause:shop@2000 resume:shop@14000', 'unknown'],
  ['offline-queue', 'default', { outageMs: 600 }, '', 'holds'],
  ['offline-queue', 'fail-fast', {}, 'pause:redis1@400 resume:redis1@1200', 'holds'],
  ['subscriber-gap', 'pubsub', { gapMs: 5000 }, '', 'violated'],
  ['subscriber-gap', 'stream', { gapMs: 15_000 }, '', 'holds'],
  ['subscriber-gap', 'stream', {}, 'crash:follower@2000', 'unknown'],
])('%s %s with %j and "%s" ends %s', async (id, variant, params, faults, verdict) => {
  const run = await play(id, variant, params, 1, faults.match(/\S+/g) ?? [])
  expect([run.verdict, flawsOf(run)]).toEqual([verdict, []])
})
