import type { DetailEvent } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'
import { needs, type Ruling } from './ruling.ts'

/** A stretch in which a client believes that it holds the lock. */
export type Hold = DetailEvent<'span'>

export interface Overlap {
  readonly earlier: Hold
  readonly later: Hold
  readonly fromUs: number
  readonly toUs: number
}

export function lockHolds(trace: Trace): Hold[] {
  return trace.all('span').filter(({ detail }) => detail.name === 'lock')
}

/** Each hold that began while another was still going on. */
export function overlappingHolds(trace: Trace): Overlap[] {
  const overlaps: Overlap[] = []
  let earlier: Hold | undefined
  for (const later of lockHolds(trace)) {
    if (earlier && later.atUs < earlier.endUs) {
      overlaps.push({ earlier, later, fromUs: later.atUs, toUs: Math.min(earlier.endUs, later.endUs) })
    }
    if (!earlier || later.endUs > earlier.endUs) earlier = later
  }
  return overlaps
}

/** For a client whose first command asks for the lock. What it asked before a crash does not count. */
export function wasAskingBy(trace: Trace, client: string, atUs: number): boolean {
  const ask = trace.latest('command', client, atUs)
  const crash = trace
    .all('fault', client)
    .findLast((fault) => fault.detail.kind === 'crash' && fault.atUs <= atUs)
  return ask !== undefined && ask.id > (crash?.id ?? -1)
}

/**
 * No client starts to hold the lock while another still believes that it does. That is tested by a hold which lasted to
 * the end of its work, against a rival that was asking by then, and lived to get the lock.
 */
export function oneHolderAtATime(trace: Trace): Ruling {
  const holds = lockHolds(trace)
  const followed = holds.filter(({ id, lane }) => holds.some((later) => later.id > id && later.lane !== lane))
  const finished = followed.filter(({ fate }) => fate === 'done')
  const contested = finished.find(({ id, lane, endUs }) =>
    holds.some((rival) => rival.id > id && rival.lane !== lane && wasAskingBy(trace, rival.lane, endUs)),
  )
  return {
    violations: overlappingHolds(trace).map(({ earlier, later, fromUs, toUs }) => ({
      kind: 'two-holders',
      atUs: fromUs,
      events: [earlier.id, later.id],
      values: { client: later.lane, other: earlier.lane, forMs: (toUs - fromUs) / 1000 },
    })),
    evidence: [
      needs(followed[0], 'unknown.one-holder'),
      needs(finished[0], 'unknown.holder-died', { client: followed[0]?.lane ?? '' }),
      needs(contested, 'unknown.no-rival'),
    ],
  }
}
