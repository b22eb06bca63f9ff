import { beat } from '../../../scenario/beat.ts'
import type { Beat, JudgedRun } from '../../../scenario/scenario.ts'
import { databasePeak, firstCounted, timeouts, warmed } from '../../parts/cache/story.ts'
import { deathOf, firstFault, logAfter, promoted } from '../../parts/outage/story.ts'
import type { Name } from './params.ts'

export const VICTIM = 'redis1'

export function story(run: JudgedRun<Name>): (Beat | undefined)[] {
  const { trace } = run
  const death = deathOf(trace, VICTIM)
  const promotion = logAfter(trace, '+promoted-slave', death) ?? logAfter(trace, 'cluster-promoted', death)
  const restart = firstFault(trace, ['restart'], VICTIM)
  const [opened] = trace.facts('breaker-opened')
  const [closed] = trace.facts('breaker-closed')
  return [
    warmed(trace),
    death && beat('dies', death, { node: VICTIM }),
    firstCounted(trace, 'local'),
    opened && beat('breaker-opened', opened),
    databasePeak(run),
    promoted(promotion, death) ?? (restart && beat('restarts', restart, { node: VICTIM })),
    closed && beat('breaker-closed', closed),
    ...timeouts(run),
  ]
}
