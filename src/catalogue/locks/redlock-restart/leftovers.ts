import type { Actor } from '../../../scenario/actor.ts'
import { all, type Program } from '../../../scenario/program.ts'

const LEFTOVER_MS = 500

// What remains of an earlier holder whose release never reached two of the nodes.
export function* leftovers({ redis, me }: Actor): Program {
  yield* all(
    ['redis4', 'redis5'].map((node) => redis.at(node).call('SET', 'lock', me, 'NX', 'PX', LEFTOVER_MS)),
  )
}
