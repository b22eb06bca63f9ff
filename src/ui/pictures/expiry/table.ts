import { keyHash } from '../../../redis/keyspace/dict.ts'
import { freeingOf, type Freeing } from '../../../scenario/checkers/freed-in-time.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { clockOf } from '../../../trace/wall-clock.ts'
import { isCrash, oncePer } from '../../parts/look-ups.ts'
import type { Point } from '../chart/share-chart.tsx'

type Pass = DetailEvent<'sweep'>

/** `freed` is a key that the pass on show has deleted. */
export type KeyState = 'live' | 'dead' | 'freed'

interface Life {
  readonly key: string
  readonly fromUs: number
  readonly expiresAtUs: number
  untilUs: number
  /** The pass that deleted it, if one did. */
  freedBy?: number
}

/** The table of deadlines at one moment. */
export interface ExpiryTable {
  readonly bucketCount: number
  /** The latest pass, while it is recent. */
  readonly pass: Pass | undefined
  /** The keys of each bucket that has any. */
  readonly chains: ReadonlyMap<number, readonly KeyState[]>
  readonly counts: Readonly<Record<KeyState, number>>
}

const livesOf = oncePer((trace: Trace): Life[] => {
  const lives: Life[] = []
  const present = new Map<string, Life>()
  let justExpired: Life[] = []
  const crashes = trace.all('fault').filter(({ detail, lane }) => isCrash(detail) && lane === nodeOf(trace))
  const events = [...trace.all('key'), ...trace.all('sweep'), ...crashes].sort(
    (one, other) => one.id - other.id,
  )
  for (const event of events) {
    if (event.kind === 'sweep') {
      for (const life of justExpired.slice(justExpired.length - event.detail.expired)) life.freedBy = event.id
      justExpired = []
    } else if (event.kind === 'fault' || 'flushed' in event.detail) {
      for (const life of present.values()) life.untilUs = event.atUs
      present.clear()
    } else {
      const { detail, atUs } = event
      const old = present.get(detail.key)
      if (old) old.untilUs = atUs
      if (old && 'removed' in detail) justExpired.push(old)
      present.delete(detail.key)
      if (!('value' in detail) || detail.expiresAtUs === undefined) continue
      const life = { key: detail.key, fromUs: atUs, expiresAtUs: detail.expiresAtUs, untilUs: Infinity }
      lives.push(life)
      present.set(life.key, life)
    }
  }
  return lives
})

function nodeOf(trace: Trace): string | undefined {
  return trace.data.lanes.find(({ kind }) => kind === 'redis')?.name
}

/** Undefined if no pass was recorded, since only a pass tells the table's size and seed. */
export function tableAt(trace: Trace, atUs: number, recentUs: number): ExpiryTable | undefined {
  const ids = trace.ids('sweep')
  if (ids.length === 0) return undefined
  const nearest = trace.event(ids[Math.max(0, trace.countBegunBy(ids, atUs) - 1)]!) as Pass
  const lives = livesOf(trace)
  const isPresent = (life: Life): boolean => life.fromUs <= atUs && atUs < life.untilUs
  const size = lives.filter(isPresent).length
  let { bucketCount } = nearest.detail
  while (bucketCount < size) bucketCount *= 2
  const isRecent = nearest.atUs <= atUs && atUs - nearest.atUs <= recentUs
  const pass = isRecent && bucketCount === nearest.detail.bucketCount ? nearest : undefined

  const readingUs = clockOf(trace, nearest.lane).readingUs(atUs)
  const chains = new Map<number, KeyState[]>()
  const counts = { live: 0, dead: 0, freed: 0 }
  for (const life of lives) {
    const isFreed = pass !== undefined && life.freedBy === pass.id
    if (!isFreed && !isPresent(life)) continue
    const state = isFreed ? 'freed' : readingUs > life.expiresAtUs ? 'dead' : 'live'
    const bucket = keyHash(life.key, nearest.detail.hashSeed) & (bucketCount - 1)
    chains.set(bucket, [...(chains.get(bucket) ?? []), state])
    counts[state]++
  }
  return { bucketCount, pass, chains, counts }
}

export function wasWalked({ pass, bucketCount }: ExpiryTable, bucket: number): boolean {
  return pass !== undefined && ((bucket - pass.detail.fromBucket) & (bucketCount - 1)) < pass.detail.buckets
}

/** The share of the short-lived keys that is freed, at each poll. */
export const freedOf = oncePer((trace: Trace): (Freeing & { readonly points: Point[] }) | undefined => {
  const freeing = freeingOf(trace)
  return (
    freeing && { ...freeing, points: freeing.polls.map(({ atUs, freed }) => [atUs, freed / freeing.keys]) }
  )
})
