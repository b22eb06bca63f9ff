import { beat } from '../../../scenario/beat.ts'
import { lockHolds, overlappingHolds, type Hold } from '../../../scenario/checkers/lock-holds.ts'
import type { Beat, JudgedRun } from '../../../scenario/scenario.ts'
import type { Trace } from '../../../trace/trace.ts'
import { finishesBeat, lapseBeat } from '../../parts/locks/hold-story.ts'
import { replyBeat, roundTrips, type RoundTrip } from '../../parts/traffic.ts'

export const RESTARTED = 'redis3'

/** Each attempt of a client, as its round trips. An attempt has its own value, and so its own command. */
function attemptsOf(trace: Trace, client: string): RoundTrip[][] {
  const attempts = new Map<string, RoundTrip[]>()
  for (const trip of roundTrips(trace, client)) {
    const { text } = trip.request
    if (text.startsWith('SET')) attempts.set(text, [...(attempts.get(text) ?? []), trip])
  }
  return [...attempts.values()]
}

function tally(attempt: readonly RoundTrip[]) {
  const grants = attempt.filter(({ reply }) => reply.text === 'OK').map(({ request }) => request)
  const nodes = grants.map(({ peer }) => peer).sort()
  return { grants, values: { granted: grants.length, nodes: nodes.join(', ') } }
}

export function winningVotes(trace: Trace, hold: Hold) {
  return tally(attemptsOf(trace, hold.lane).at(-1)!)
}

function takes(trace: Trace, hold: Hold | undefined): Beat | undefined {
  if (!hold) return undefined
  const { grants, values } = winningVotes(trace, hold)
  const overlap = overlappingHolds(trace).find(({ later }) => later.id === hold.id)
  const told = { ...values, client: hold.lane, other: overlap?.earlier.lane ?? '' }
  return beat(overlap ? 'majority-too' : 'majority', hold, told, grants.slice(0, 1))
}

function minority(trace: Trace, client: string): Beat | undefined {
  const [attempt, retry] = attemptsOf(trace, client)
  if (!attempt || !retry) return undefined
  const { values } = tally(attempt)
  return values.granted < 3 ? replyBeat('minority', attempt[0]!, { ...values, client }) : undefined
}

function outage(trace: Trace, leaseMs: number): (Beat | undefined)[] {
  const faults = trace.all('fault', RESTARTED)
  const crash = faults.find(({ detail }) => detail.kind === 'crash')
  const restart = faults.find(({ id, detail }) => detail.kind === 'restart' && id > (crash?.id ?? Infinity))
  if (!crash || !restart) return []
  const values = { node: RESTARTED, afterMs: (restart.atUs - crash.atUs) / 1000 }
  const reloads = trace.logs('loaded-from-disk').some(({ id, lane }) => lane === RESTARTED && id > restart.id)
  const key = values.afterMs > leaseMs ? 'back-late' : reloads ? 'back-with-keys' : 'back-empty'
  return [beat('crashes', crash, values), beat(key, restart, values)]
}

export function story({ trace, params }: JudgedRun): (Beat | undefined)[] {
  const [first, second] = lockHolds(trace)
  const [leftover] = attemptsOf(trace, 'C').map(tally)
  return [
    leftover?.grants[0] && beat('leftovers', leftover.grants[0], leftover.values),
    takes(trace, first),
    ...outage(trace, params.leaseMs!),
    minority(trace, 'B'),
    lapseBeat(first) ?? finishesBeat(first),
    takes(trace, second) ?? { key: 'no-second-holder', atUs: trace.data.endUs, events: [] },
  ]
}
