import { cuesOf } from '../own-code/cues.ts'
import type { Judgement } from '../scenario/judge.ts'
import { planOf, type Setup } from '../scenario/setup.ts'
import type { Check, Observation } from './compare/compare.ts'
import { windowsOf } from './validate-own-code.ts'

const MOST_RERUNS = 40
const LEAST_RERUNS = 8
/** A large run is repeated less often, so that the answer comes in seconds. */
const EVENTS_IN_ALL = 1_000_000

/** One way in which the model's runs end, and how many do. */
export interface Ending {
  readonly verdict: Judgement['verdict']
  /** It passes every check against the real run. */
  readonly isLikeReal: boolean
  readonly count: number
}

/** The two runs differ, but the model ends both ways when nothing changes but its servers' and links' random draws. */
export interface Chance {
  readonly runs: number
  /** How many of them end as the real run did. Never none. */
  readonly likeReal: number
  /** Those like the real run first, and then the commonest. */
  readonly endings: readonly Ending[]
}

interface Trial {
  readonly model: Observation
  readonly real: Observation
  /** The model again, with another seed for all but its clients. */
  readonly rerun: (serverSeed: number) => Promise<Observation>
  readonly checksOf: (one: Observation, other: Observation) => readonly Check[]
}

/** An election or a race between clients is open. On one server, a script's replies and a load's figures are not. */
function leavesChoiceOpen(setup: Setup): boolean {
  const { sentinels, cluster } = planOf(setup).topology
  return setup.scenario.validation.level === 'outcome' || Boolean(sentinels ?? cluster)
}

/** For two runs that differ. Undefined if chance does not explain it. */
export async function chanceOf(
  setup: Setup,
  { model, real, rerun, checksOf }: Trial,
): Promise<Chance | undefined> {
  if (!leavesChoiceOpen(setup)) return undefined
  const agree = (one: Observation, other: Observation): boolean =>
    checksOf(one, other).every((check) => check.agree)
  const runs = Math.min(MOST_RERUNS, Math.max(LEAST_RERUNS, Math.floor(EVENTS_IN_ALL / model.trace.length)))
  const endings = new Map<string, Ending>()
  const plan = planOf(setup)
  // The real run met the faults just where the model's did, so a run that slips past one says nothing of it.
  const windowsIn = ({ trace }: Observation): string => (plan.processes ? windowsOf(cuesOf(plan, trace)) : '')
  const windows = windowsIn(model)
  let [counted, likeReal, endsBothWays] = [0, 0, false]
  for (let serverSeed = 1; serverSeed <= runs; serverSeed++) {
    const other = await rerun(serverSeed)
    if (windowsIn(other) !== windows) continue
    counted++
    const [{ verdict }, isLikeReal] = [other.judgement, agree(other, real)]
    const way = `${verdict} ${isLikeReal}`
    endings.set(way, { verdict, isLikeReal, count: (endings.get(way)?.count ?? 0) + 1 })
    if (!isLikeReal) continue
    likeReal++
    // A wrong figure that scrapes inside its tolerance on some seed is no second ending.
    endsBothWays ||= !agree(model, { ...other, names: real.names })
  }
  if (!endsBothWays) return undefined
  const inOrder = [...endings.values()].sort(
    (one, other) => Number(other.isLikeReal) - Number(one.isLikeReal) || other.count - one.count,
  )
  return { runs: counted, likeReal, endings: inOrder }
}
