import type { Random } from '../../../random/random.ts'

const BATCH = 2000
const RETURNING_SHARE = 0.2

/** One day's visits, in batches. `visitors` different ids below `users` come, and a fifth of them come twice. */
export function* visitsOf(random: Random, visitors: number, users: number): Generator<number[]> {
  const gap = Math.floor(users / visitors)
  const ids = Array.from({ length: visitors }, (_, n) => n * gap + random.below(gap))
  const visits = [...ids, ...ids.filter(() => random.fraction() < RETURNING_SHARE)]
  for (let from = 0; from < visits.length; from += BATCH) yield visits.slice(from, from + BATCH)
}
