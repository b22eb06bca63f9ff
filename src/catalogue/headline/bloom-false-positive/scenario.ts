import { beat } from '../../../scenario/beat.ts'
import {
  falsePositivesWithin,
  filterAnswers,
  noFalseNegative,
} from '../../../scenario/checkers/filter-answers.ts'
import type { Plan } from '../../../scenario/plan.ts'
import type { Beat, JudgedRun, Params, Scenario } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { predictedRate } from '../../parts/bloom-filter.ts'
import { tryFilter } from './program.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  items: { default: 400, min: 1, max: 100_000, unit: 'count' },
  bits: { default: 4096, min: 1, max: 2 ** 24, unit: 'count' },
  hashes: { default: 7, min: 1, max: 16, unit: 'count' },
  probes: { default: 2000, min: 1, max: 100_000, unit: 'count' },
  deletes: { default: 0, min: 0, max: 100_000, unit: 'count' },
  targetRate: { default: 0.02, min: 0, max: 1, unit: 'ratio' },
} as const
type Name = keyof typeof params

// Far more than a round trip takes in either world.
const LIMIT_MS_PER_COMMAND = 10

function plan(given: Params<Name>): Plan {
  return {
    topology: singleNode(),
    clients: { app: (actor) => tryFilter(actor, given) },
    limitMs: 10_000 + (2 * given.items + given.probes) * LIMIT_MS_PER_COMMAND,
  }
}

function story({ trace, params: given }: JudgedRun<Name>): (Beat | undefined)[] {
  const { absent, members, falsePositives, falseNegatives } = filterAnswers(trace)
  const about = (key: string, event: (typeof absent)[number] | undefined, count = 0): Beat | undefined =>
    event && beat(key, event, { item: String(event.detail.item), count })
  const filled = trace.facts('bloom-filled').find(({ detail }) => Number.isFinite(detail.bitsSet))
  const [denied] = falseNegatives
  const wasWiped =
    denied && trace.all('fault').some(({ id, detail }) => detail.kind === 'restart' && id < denied.id)
  const deleted = trace.facts('bloom-deleted')
  return [
    about('first-item', trace.facts('bloom-added')[0]),
    filled && beat('filled', filled, { fillRate: Number(filled.detail.bitsSet) / given.bits }),
    about('false-positive', falsePositives[0]),
    about('measured', absent.at(-1), falsePositives.length),
    about('deleted', deleted.at(-1), deleted.length),
    denied
      ? about(wasWiped ? 'wiped' : 'false-negative', denied)
      : about('all-found', members.at(-1), members.length),
  ]
}

export const scenario: Scenario<Name> = {
  id: 'bloom-false-positive',
  related: ['penetration', 'sign-in-bitmap', 'unique-visitors'],
  params,
  variants: {
    overfilled: { defaults: { items: 1000 }, plan },
    'delete-bits': { defaults: { deletes: 20 }, plan },
    sized: { plan },
  },
  violations: ({ trace, params: given }) => [
    ...noFalseNegative(trace),
    ...falsePositivesWithin(trace, given.probes, given.targetRate),
  ],
  madeProgress: ({ trace, params: { items, probes, deletes } }) =>
    trace.facts('bloom-probed').length === probes + Math.max(0, items - deletes),
  metrics: ({ trace, params: given }) => {
    const { absent, falsePositives, falseNegatives } = filterAnswers(trace)
    return {
      falsePositiveRate: absent.length > 0 ? falsePositives.length / absent.length : null,
      predictedRate: predictedRate(given.items, given),
      falsePositives: falsePositives.length,
      falseNegatives: falseNegatives.length,
    }
  },
  story,
  picture: { kind: 'bloom' },
  validation: { level: 'exact' },
  text: { en, zh },
}
