import { isOk } from '../../../resp/reply.ts'
import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import { needs, type Ruling, type Violation } from '../../../scenario/checkers/ruling.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import { ranItsCourse } from '../../../scenario/runtime/ending.ts'
import type { Annotation, Beat, JudgedRun, Run, Scenario, Variant } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { releaseIfMine } from '../../parts/locks/redis-lock.ts'
import { tallyBeat } from '../../parts/once-story.ts'
import { replyBeat, roundTrips } from '../../parts/traffic.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  ticks: { default: 6, min: 1, max: 20, unit: 'count' },
  periodMs: { default: 3000, min: 1, max: 60_000, unit: 'ms' },
  gapMs: { default: 400, min: 0, max: 10_000, unit: 'ms' },
  jobMs: { default: 300, min: 1, max: 60_000, unit: 'ms' },
  ttlMs: { default: 10_000, min: 1, max: 60_000, unit: 'ms' },
  crashAtMs: { default: 4500, min: 1, max: 600_000, unit: 'ms' },
} as const
type Name = keyof typeof params

interface Tick {
  readonly number: number
  /** This server's ip:port. */
  readonly address: string
  readonly ttlMs: number
  job(): Program
}

/** What one server does when its cron fires. */
type OnTick = (actor: Actor, tick: Tick) => Program

function* everyNode(_: Actor, tick: Tick): Program {
  yield* tick.job()
}

function* lockAndRelease({ redis, me }: Actor, tick: Tick): Program {
  if (!isOk(yield* redis.call('SET', 'lock', me, 'NX', 'PX', tick.ttlMs))) return
  yield* tick.job()
  yield* releaseIfMine(redis, me)
}

// The key is never deleted: it is the record that this tick is taken.
function* perTickKey({ redis, me }: Actor, tick: Tick): Program {
  if (isOk(yield* redis.call('SET', `job:${tick.number}`, me, 'NX', 'PX', tick.ttlMs))) {
    yield* tick.job()
  }
}

const CLAIM_OR_RENEW = `local owner = redis.call('GET', KEYS[1])
if owner and owner ~= ARGV[1] then return nil end
return redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])`

function* ownerKey({ redis }: Actor, tick: Tick): Program {
  if (isOk(yield* redis.call('EVAL', CLAIM_OR_RENEW, 1, 'owner', tick.address, tick.ttlMs))) {
    yield* tick.job()
  }
}

interface Schedule {
  readonly address: string
  /** How long after the true time this server's cron fires. */
  readonly lateMs: number
  readonly ticks: number
  readonly periodMs: number
  readonly jobMs: number
  readonly ttlMs: number
}

function* job({ span }: Actor, tick: number, jobMs: number): Program {
  const end = span({ name: `#${tick}` })
  yield* sleep(jobMs)
  end()
}

function* cron(actor: Actor, onTick: OnTick, schedule: Schedule): Program {
  const { address, lateMs, ticks, periodMs, jobMs, ttlMs } = schedule
  for (let number = 1; number <= ticks; number++) {
    yield* sleep(Math.max(0, Math.round((number - 1) * periodMs + lateMs - actor.elapsedMs())))
    actor.spawn(onTick(actor, { number, address, ttlMs, job: () => job(actor, number, jobMs) }))
  }
}

// Room for a tick's commands to time out.
const SLACK_MS = 11_000

function onEachServer(onTick: OnTick): Variant<Name> {
  return {
    plan: (given) => ({
      topology: singleNode(),
      clients: Object.fromEntries(
        SERVERS.map((name, index) => [
          name,
          (actor: Actor) => {
            const lateMs = index * given.gapMs + actor.random.between(0, TIMER_JITTER_MS)
            return cron(actor, onTick, { ...given, address: `10.0.0.${index + 1}:8080`, lateMs })
          },
        ]),
      ),
      faults: [{ atMs: given.crashAtMs, kind: 'crash', target: 'A' }],
      limitMs: given.crashAtMs + given.ticks * given.periodMs + 2 * given.gapMs + given.jobMs + SLACK_MS,
    }),
  }
}

const SERVERS = ['A', 'B', 'C']
const TIMER_JITTER_MS = 5

interface TickRuns {
  readonly tick: number
  readonly dueUs: number
  /** Each time that a server began this tick's job. */
  readonly runs: readonly DetailEvent<'span'>[]
  readonly isDone: boolean
}

function ticksOf({ trace, params }: Run): TickRuns[] {
  const spans = trace.all('span')
  return Array.from({ length: params.ticks! }, (_, index) => {
    const runs = spans.filter(({ detail }) => detail.name === `#${index + 1}`)
    const dueUs = Math.min(index * params.periodMs! * 1000, trace.data.endUs)
    return { tick: index + 1, dueUs, runs, isDone: runs.some(({ fate }) => fate === 'done') }
  })
}

function crashOf(trace: Trace, server: string): DetailEvent<'fault'> | undefined {
  return trace.all('fault', server).find(({ detail }) => detail.kind === 'crash')
}

/** The first tick to be begun after A has died. */
function firstWithoutA(run: Run): TickRuns | undefined {
  const crash = crashOf(run.trace, 'A')
  return crash && ticksOf(run).find(({ runs: [first] }) => first && first.atUs > crash.atUs)
}

/** Every tick was done, or some server lived and had its turn at each. */
function canTellMissed(run: Run): boolean {
  if (ticksOf(run).every(({ isDone }) => isDone)) return true
  return ranItsCourse(run.trace) && SERVERS.some((server) => !crashOf(run.trace, server))
}

function violationOf(run: Run, { tick, dueUs, runs, isDone }: TickRuns): Violation[] {
  const [first, second] = runs
  const events = runs.map(({ id }) => id)
  if (first && second) {
    const values = { tick, times: runs.length, client: second.lane, other: first.lane }
    return [{ kind: 'repeated-tick', atUs: second.atUs, events, values }]
  }
  if (isDone || !canTellMissed(run)) return []
  const faults = run.trace.all('fault').filter(({ atUs }) => atUs <= (first?.endUs ?? dueUs))
  const cause = faults.slice(-1).map(({ id }) => id)
  return [{ kind: 'missed-tick', atUs: dueUs, events: [...cause, ...events], values: { tick } }]
}

/** Each tick's job is begun by one server, which finishes it. */
function eachTickRunsOnce(run: Run): Ruling {
  const { trace, params } = run
  const rivals = SERVERS.filter(
    (server, index) =>
      (crashOf(trace, server)?.atUs ?? Infinity) > (index * params.gapMs! + TIMER_JITTER_MS) * 1000,
  )
  return {
    violations: ticksOf(run).flatMap((tick) => violationOf(run, tick)),
    evidence: [
      needs(canTellMissed(run), 'no-server'),
      needs(rivals.length > 1, 'no-rival'),
      needs(firstWithoutA(run) !== undefined, 'dies-late'),
    ],
  }
}

function tickBeat(key: string, { tick, runs: [span] }: TickRuns): Beat {
  return beat(key, span!, { client: span!.lane, tick })
}

function story(run: JudgedRun): (Beat | undefined)[] {
  const { trace, violations } = run
  const first = ticksOf(run).find(({ runs }) => runs.length > 0)
  const heir = firstWithoutA(run)
  const repeat = violations.find(({ kind }) => kind === 'repeated-tick')
  const missed = violations.find(({ kind }) => kind === 'missed-tick')
  const [refusal] = SERVERS.flatMap((server) => roundTrips(trace, server))
    .filter(({ reply }) => reply.reply === 'nil')
    .sort((one, other) => one.reply.id - other.reply.id)
  const repeatKey = (): string => {
    const [earlier, later] = repeat!.events.map((id) => trace.event(id))
    const grant = roundTrips(trace, later!.lane).findLast(({ reply }) => reply.id < later!.id)
    return grant && earlier!.fate === 'done' && earlier!.endUs < later!.atUs ? 'repeats-after' : 'repeats'
  }
  return [
    first && first.tick !== heir?.tick ? tickBeat('runs', first) : undefined,
    refusal && replyBeat('skips', refusal, { client: refusal.request.lane }),
    repeat && { ...repeat, key: repeatKey(), events: repeat.events.slice(0, 2) },
    missed && { ...missed, key: 'missed', events: [] },
    heir && tickBeat('carries-on', heir),
    canTellMissed(run) ? tallyBeat(trace) : undefined,
  ]
}

function annotations(run: JudgedRun): Annotation[] {
  const { periodMs, gapMs, jobMs } = run.params
  const lastsUs = Math.min(periodMs!, 2 * gapMs! + jobMs!) * 1000
  return run.violations.map(({ kind, atUs, events, values }): Annotation => {
    const mark = { key: `mark.${kind}`, values, tone: 'violation' } as const
    if (kind === 'repeated-tick') return { ...mark, event: events.at(-1)! }
    return { ...mark, lanes: SERVERS, fromUs: atUs, toUs: Math.min(atUs + lastsUs, run.trace.data.endUs) }
  })
}

export const scenario: Scenario<Name> = {
  id: 'scheduled-job',
  related: ['idempotency', 'lock-no-expiry', 'lock-lease-overrun'],
  params,
  variants: {
    'every-node': { ...onEachServer(everyNode), ignores: ['ttlMs'] },
    'lock-and-release': onEachServer(lockAndRelease),
    'per-tick-key': onEachServer(perTickKey),
    'owner-key': onEachServer(ownerKey),
  },
  check: eachTickRunsOnce,
  madeProgress: (run) => ticksOf(run).at(-1)!.isDone,
  metrics: (run) => ({
    jobRuns: run.trace.ids('span').length,
    repeatedTicks: run.violations.filter(({ kind }) => kind === 'repeated-tick').length,
    missedTicks: canTellMissed(run)
      ? run.violations.filter(({ kind }) => kind === 'missed-tick').length
      : null,
  }),
  story,
  annotations,
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    params: { ticks: 5, periodMs: 1000, gapMs: 200, jobMs: 50, ttlMs: 2700, crashAtMs: 1700 },
    milestones: (trace) =>
      trace.all('span').map(({ lane, detail, atUs }) => ({
        name: `${lane} runs ${detail.name}`,
        phrase: { key: 'runs', values: { lane, job: detail.name } },
        atUs,
      })),
  },
  unfair: ['partition:clients', 'skew:servers'],
  text: { en, zh },
}
