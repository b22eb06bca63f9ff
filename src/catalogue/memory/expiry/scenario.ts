import { isOk } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import {
  DBSIZE,
  freedInTime,
  freeingOf,
  KEYS_STORED,
  SHARE_TO_FREE,
  type Freeing,
  type SizePoll,
} from '../../../scenario/checkers/freed-in-time.ts'
import { both, needs, type Ruling } from '../../../scenario/checkers/ruling.ts'
import type { Plan } from '../../../scenario/plan.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { Beat, Metrics, Params, Run, Scenario } from '../../../scenario/scenario.ts'
import { LATE_MS, within } from '../../../scenario/tolerances.ts'
import { configured, singleNode } from '../../../scenario/topology.ts'
import { factType } from '../../../trace/fact.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const SWEEP_OFF = factType('sweep-off')
const READ_ONE = factType<{ freed: number }>('read-one')

type Name = 'keys' | 'longLivedKeys' | 'ttlMs' | 'withinMs' | 'hz' | 'activeExpiry'

const VALUE = 'v'.repeat(100)
const DAY_MS = 86_400_000
const BATCH = 250
const POLL_MS = 100

function* storeAndWatch({ redis, note, elapsedMs }: Actor, given: Params<Name>): Program {
  const { keys, longLivedKeys, ttlMs, withinMs } = given

  function* store(prefix: string, count: number, lifeMs: number): Program<boolean> {
    const sets = Array.from({ length: count }, (_, n) => ['SET', `${prefix}:${n}`, VALUE, 'PX', lifeMs])
    for (let from = 0; from < count; from += BATCH) {
      if (!(yield* redis.pipeline(sets.slice(from, from + BATCH))).every(isOk)) return false
    }
    return true
  }

  // DBSIZE counts dead keys too, and touches none.
  function* watchUntil(endMs: number): Program {
    for (let isOver = false; !isOver;) {
      yield* sleep(Math.max(0, Math.min(POLL_MS, endMs - elapsedMs())))
      isOver = elapsedMs() >= endMs
      const size = yield* redis.call('DBSIZE')
      if (typeof size === 'number') note(DBSIZE, { size })
    }
  }

  const isStored = (yield* store('session', longLivedKeys, DAY_MS)) && (yield* store('code', keys, ttlMs))
  const bytesEach = yield* redis.call('MEMORY', 'USAGE', `code:${keys - 1}`)
  if (!isStored || typeof bytesEach !== 'number') return
  note(KEYS_STORED, { keys, longLivedKeys, ttlMs, withinMs, bytesEach })
  const storedMs = Math.ceil(elapsedMs())

  yield* watchUntil(storedMs + ttlMs / 2)
  if (!given.activeExpiry && isOk(yield* redis.call('DEBUG', 'SET-ACTIVE-EXPIRE', 0))) note(SWEEP_OFF, {})
  yield* watchUntil(storedMs + ttlMs + withinMs)

  // Lazy expiry: a read deletes the dead key that it finds.
  const [before, , after] = yield* redis.pipeline([['DBSIZE'], ['GET', 'code:0'], ['DBSIZE']])
  if (typeof before === 'number' && typeof after === 'number') note(READ_ONE, { freed: before - after })
}

function plan(given: Params<Name>): Plan {
  const debug = given.activeExpiry ? 'no' : 'local'
  return {
    topology: configured(singleNode(), { hz: String(given.hz), 'enable-debug-command': debug }),
    clients: { app: (actor) => storeAndWatch(actor, given) },
    limitMs: given.ttlMs + given.withinMs + 10_000,
  }
}

function nineTenthsOf({ polls, keys, deadlineUs }: Freeing): SizePoll | undefined {
  return polls.find(({ atUs, freed }) => atUs >= deadlineUs && freed >= SHARE_TO_FREE * keys)
}

// Each world hashes keys with its own seed, so its sweeps sample other keys. This is a share of them all.
const SAMPLING_ERROR = 0.2
/** What `MEMORY USAGE` gives for one key. */
const BYTES_EACH = 168

function metrics({ trace }: Run<Name>): Metrics {
  const freeing = freeingOf(trace)
  const reached = freeing && nineTenthsOf(freeing)
  const nineTenthsMs = reached ? (reached.atUs - freeing.deadlineUs) / 1000 : null
  if (!freeing?.deciding) return { freedRate: null, deadKeys: null, deadBytes: null, nineTenthsMs }
  const { deciding, keys, stored } = freeing
  const deadKeys = keys - deciding.freed
  const deadBytes = deadKeys * stored.detail.bytesEach
  return { freedRate: deciding.freed / keys, deadKeys, deadBytes, nineTenthsMs }
}

function check({ trace, params }: Run<Name>): Ruling {
  const [off] = trace.facts(SWEEP_OFF)
  const wasOffInTime = off !== undefined && off.atUs < (freeingOf(trace)?.deadlineUs ?? 0)
  return both(freedInTime(trace), {
    violations: [],
    evidence: [needs(params.activeExpiry === 1 || wasOffInTime, 'unknown.sweep-ran')],
  })
}

function story({ trace, params }: Run<Name>): (Beat | undefined)[] {
  const freeing = freeingOf(trace)
  if (!freeing) return [{ key: 'not-stored', atUs: trace.data.endUs, events: [] }]
  const { stored, keys, deadlineUs, polls, deciding } = freeing
  const [off] = trace.facts(SWEEP_OFF)
  const [read] = trace.facts(READ_ONE)
  const reached = nineTenthsOf(freeing)
  const deadRate = keys / (keys + params.longLivedKeys)
  return [
    beat('stored', stored),
    off && beat('sweep-off', off),
    // A key lives through the millisecond of its deadline.
    polls.some(({ atUs }) => atUs > deadlineUs + 1000)
      ? { key: 'deadline', values: { deadRate }, atUs: deadlineUs + 1000, events: [] }
      : undefined,
    reached
      ? beat('nine-tenths', reached, { freed: reached.freed })
      : deciding && beat('due', deciding, { afterMs: (deciding.atUs - deadlineUs) / 1000 }),
    read && beat(read.detail.freed > 0 ? 'read-freed' : 'read-gone', read),
  ]
}

export const scenario: Scenario<Name> = {
  id: 'expiry',
  related: ['eviction', 'avalanche', 'session-token'],
  params: {
    keys: { default: 1500, min: 1, max: 20_000, unit: 'count' },
    longLivedKeys: { default: 500, min: 0, max: 40_000, unit: 'count' },
    ttlMs: { default: 2000, min: 1200, max: 5000, unit: 'ms' },
    withinMs: { default: 5000, min: 100, max: 60_000, unit: 'ms' },
    hz: { default: 10, min: 2, max: 100, unit: 'perSecond' },
    activeExpiry: { default: 1, min: 0, max: 1, unit: 'switch' },
  },
  variants: {
    'few-among-many': {
      defaults: { keys: 200, longLivedKeys: 3800 },
      isDescribedAt: ({ activeExpiry, keys, longLivedKeys }) => activeExpiry === 1 && keys < longLivedKeys,
      plan,
    },
    'lazy-only': { defaults: { activeExpiry: 0 }, plan },
    'lazy-and-periodic': { isDescribedAt: ({ activeExpiry }) => activeExpiry === 1, plan },
  },
  check,
  madeProgress: ({ trace }) => freeingOf(trace)?.deciding !== undefined,
  metrics,
  story,
  unfair: ['pause:servers', 'skew:servers'],
  picture: { kind: 'expiry' },
  validation: {
    level: 'statistical',
    tolerances: ({ keys, hz }) => ({
      freedRate: within(SAMPLING_ERROR),
      deadKeys: within(SAMPLING_ERROR * keys),
      deadBytes: within(SAMPLING_ERROR * keys * BYTES_EACH),
      // The sweep and the poll that sees it each have a phase.
      nineTenthsMs: { absolute: 1000 / hz + POLL_MS + LATE_MS, relative: SAMPLING_ERROR },
    }),
  },
  text: { en, zh },
}
