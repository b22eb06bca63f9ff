import { isOk } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import { CAUGHT_UP } from '../../../scenario/checkers/no-full-copy.ts'
import { needs, type Ruling } from '../../../scenario/checkers/ruling.ts'
import type { Plan } from '../../../scenario/plan.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { Beat, JudgedRun, Params, Run, Scenario } from '../../../scenario/scenario.ts'
import { within } from '../../../scenario/tolerances.ts'
import { configured, withReplicas } from '../../../scenario/topology.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import { factType } from '../../../trace/fact.ts'
import type { Trace } from '../../../trace/trace.ts'
import { milestonesOf } from '../../parts/outage/story.ts'
import { confirmedBy } from '../../parts/steady-writer.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const PAGE_CACHED = factType('page-cached')
const GAVE_UP = factType('gave-up')

const PAGES = 200
const HOT_PAGES = 10
const RESTART_AT_MS = 500
const WAIT_MS = 1000

function* cachePages({ redis, note, elapsedMs }: Actor, load: Params<Name>, untilMs: number): Program {
  // More than the backlog holds, so the replica that misses this needs a full copy.
  const pages = Array.from({ length: PAGES }, (_, page) => [`page:${page}`, '<html>'.padEnd(8192, '.')])
  yield* sleep(100)
  yield* redis.call('MSET', ...pages.flat())
  const html = '<html>'.padEnd(load.valueKb * 1024, '.')
  for (let count = 0, dueMs = elapsedMs(); dueMs < untilMs; count++) {
    if (isOk(yield* redis.call('SET', `page:${count % HOT_PAGES}`, html))) note(PAGE_CACHED, {})
    dueMs = Math.max(dueMs + 1000 / load.writesPerSecond, elapsedMs())
    yield* sleep(Math.max(0, Math.ceil(dueMs - elapsedMs())))
  }
}

function* watchReplica({ redis, note, elapsedMs }: Actor, untilMs: number): Program {
  yield* sleep(RESTART_AT_MS)
  for (let probe = 1; elapsedMs() + WAIT_MS < untilMs; probe++) {
    if (!(yield* confirmedBy(1, WAIT_MS)(redis, 'probes', probe))) return note(CAUGHT_UP, {})
    yield* sleep(10)
  }
  note(GAVE_UP, {})
}

// A shorter copy would be mostly the fork and the transfer, which take no time in the model.
const params = {
  limitMb: { default: 2, min: 1, max: 256, unit: 'count' },
  copyMs: { default: 1500, min: 1000, max: 5000, unit: 'ms' },
  writesPerSecond: { default: 8, min: 1, max: 20, unit: 'perSecond' },
  valueKb: { default: 400, min: 1, max: 500, unit: 'count' },
} as const
type Name = keyof typeof params

const LARGE_MB = 32
const SLACK_MS = 15_000
/** A copy counts as made under load if the writer kept up this much of its rate. */
const LOAD_SHARE = 0.8

/** `key-load-delay` makes a small data set take as long to load as a large one. */
function plan(chosen: Params<Name>): Plan {
  const untilMs = RESTART_AT_MS + 3 * chosen.copyMs + 2 * WAIT_MS
  return {
    topology: configured(withReplicas(1), {
      'client-output-buffer-limit': `replica ${chosen.limitMb}mb 0 0`,
      'key-load-delay': String(Math.round((chosen.copyMs * 1000) / PAGES)),
    }),
    clients: {
      A: (actor) => cachePages(actor, chosen, untilMs),
      monitor: (actor) => watchReplica(actor, untilMs),
    },
    faults: [
      { atMs: 0, kind: 'crash', target: 'redis2' },
      { atMs: RESTART_AT_MS, kind: 'restart', target: 'redis2' },
    ],
    limitMs: untilMs + SLACK_MS,
  }
}

/** What happened while the monitor was watching. */
function watched(trace: Trace, name: string): DetailEvent<'log'>[] {
  const end = trace.facts(CAUGHT_UP)[0] ?? trace.facts(GAVE_UP)[0]
  return trace.logs(name).filter(({ id }) => !end || id < end.id)
}

function wasCopiedUnderLoad({ trace, params: { copyMs, writesPerSecond } }: Run<Name>): boolean {
  const copy = watched(trace, 'full-sync').at(-1)
  if (!copy) return false
  const pages = trace
    .facts(PAGE_CACHED)
    .filter(({ atUs }) => atUs > copy.atUs && atUs < copy.atUs + copyMs * 1000)
  return pages.length >= Math.max(1, Math.floor((LOAD_SHARE * writesPerSecond * copyMs) / 1000))
}

/** One drop is a setback. It is the second that shows a loop. */
function check(run: Run<Name>): Ruling {
  const { trace } = run
  const drops = watched(trace, 'output-buffer-limit')
  const loops = drops.length > 1 ? trace.facts(GAVE_UP).slice(0, 1) : []
  return {
    violations: loops.map(({ id, atUs }) => ({
      kind: 'never-in-sync',
      atUs,
      events: [...drops.map((drop) => drop.id), id],
      values: {},
    })),
    evidence: [
      needs(trace.facts(CAUGHT_UP)[0], 'unknown.never-caught-up'),
      needs(wasCopiedUnderLoad(run), 'unknown.no-load'),
    ],
  }
}

function story({ trace }: JudgedRun): (Beat | undefined)[] {
  const copies = watched(trace, 'full-sync')
  const [drop, secondDrop] = watched(trace, 'output-buffer-limit')
  const again = drop && copies.find(({ id }) => id > drop.id)
  const [caughtUp] = trace.facts(CAUGHT_UP)
  const [gaveUp] = trace.facts(GAVE_UP)
  return [
    copies[0] && beat('copy', copies[0]),
    drop && beat('drops', drop),
    again && again !== copies[0] ? beat('copy-again', again) : undefined,
    secondDrop && beat('drops-again', secondDrop),
    caughtUp && beat('caught-up', caughtUp),
    gaveUp && beat('gives-up', gaveUp),
  ]
}

export const scenario: Scenario<Name> = {
  id: 'output-buffer',
  related: ['resync', 'slow-command'],
  params,
  variants: {
    'small-limit': { isDescribedAt: ({ limitMb }) => limitMb < LARGE_MB, plan },
    'large-limit': {
      defaults: { limitMb: LARGE_MB },
      isDescribedAt: ({ limitMb }) => limitMb > params.limitMb.default,
      plan,
    },
  },
  check,
  madeProgress: ({ trace }) => trace.facts(CAUGHT_UP).length > 0,
  metrics: ({ trace }) => ({
    fullSyncs: watched(trace, 'full-sync').length,
    drops: watched(trace, 'output-buffer-limit').length,
  }),
  story,
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    // The last round of a loop may fall on either side of the monitor's last look.
    tolerances: ({ limitMb, copyMs, writesPerSecond, valueKb }) => {
      const rounds = within((writesPerSecond * valueKb * copyMs) / 1000 > limitMb * 1024 ? 1 : 0)
      return { fullSyncs: rounds, drops: rounds }
    },
    milestones: (trace) =>
      milestonesOf({
        'full copy': trace.logs('full-sync')[0],
        'replica dropped': trace.logs('output-buffer-limit')[0],
        'caught up': trace.facts(CAUGHT_UP)[0],
      }),
  },
  text: { en, zh },
}
