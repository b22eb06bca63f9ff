import { busiestWindow, withinRate } from '../../../scenario/checkers/within-rate.ts'
import type { Plan } from '../../../scenario/plan.ts'
import type { Params, Scenario } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { fixedWindow, sameMember, serveBursts, slidingWindow, type Limiter } from './limiters.ts'
import { annotations, story } from './story.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = {
  limit: { default: 5, min: 1, max: 100, unit: 'count' },
  windowMs: { default: 1000, min: 100, max: 60_000, unit: 'ms' },
  burstSize: { default: 6, min: 1, max: 100, unit: 'count' },
  gapMs: { default: 400, min: 10, max: 60_000, unit: 'ms' },
} as const
type Name = keyof typeof params

const SLACK_MS = 40_000

function plan(limiter: Limiter, { limit, windowMs, burstSize, gapMs }: Params<Name>): Plan {
  const edgeMs = Math.ceil(gapMs / 2 / windowMs) * windowMs
  const secondMs = edgeMs + gapMs / 2
  // The last burst finds the window clear, and shows that the limiter lets requests through again.
  const lastMs = secondMs + windowMs * 1.2
  const timesMs = [edgeMs - gapMs / 2, secondMs, lastMs]
  return {
    topology: singleNode(),
    clients: { A: (actor) => serveBursts(actor, limiter, { limit, windowMs }, burstSize, timesMs) },
    limitMs: lastMs + SLACK_MS,
  }
}

export const scenario: Scenario<Name> = {
  id: 'rate-limit',
  related: ['counter', 'avalanche', 'sms-code', 'time-range'],
  params,
  variants: {
    'fixed-window': { plan: (given) => plan(fixedWindow, given) },
    'same-member': { plan: (given) => ({ ...plan(sameMember, given), usesLua: true }) },
    'sliding-window': { plan: (given) => ({ ...plan(slidingWindow, given), usesLua: true }) },
  },
  violations: ({ trace, params: { limit, windowMs } }) => withinRate(trace, limit, windowMs),
  madeProgress: ({ trace, params: { limit, burstSize } }) => {
    const [first, , last] = trace.facts('burst')
    return [first, last].every((burst) => Number(burst?.detail.passed) >= Math.min(limit, burstSize))
  },
  metrics: ({ trace, params: { burstSize, windowMs } }) => {
    const admitted = trace.facts('admitted').length
    return {
      admitted,
      refused: trace.facts('burst').length * burstSize - admitted,
      mostInWindow: busiestWindow(trace, windowMs).length,
    }
  },
  story,
  annotations,
  picture: { kind: 'timeline' },
  validation: {
    level: 'outcome',
    milestones: (trace) =>
      trace.facts('burst').map(({ atUs, detail }) => ({
        name: `${Number(detail.passed)} admitted`,
        phrase: { key: 'admitted', values: { count: Number(detail.passed) } },
        atUs,
      })),
  },
  text: { en, zh },
}
