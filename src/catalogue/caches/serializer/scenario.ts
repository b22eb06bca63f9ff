import type { Plan } from '../../../scenario/plan.ts'
import type { Params, Scenario } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'
import { trueReadsJudging } from '../../parts/true-reads/judging.ts'
import { jdk, productJson, typedJson, type Serializer } from './serializers.ts'
import { inspect, load, store } from './services.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const params = { readerMatches: { default: 0, min: 0, max: 1, unit: 'switch' } } as const
type Name = keyof typeof params

function plan({ readerMatches }: Params<Name>, writing: Serializer): Plan {
  return {
    topology: singleNode(),
    clients: {
      writer: (actor) => store(actor, writing),
      reader: (actor) => load(actor, readerMatches ? writing : typedJson),
      cli: inspect,
    },
    limitMs: 15_000,
  }
}

export const scenario: Scenario<Name> = {
  id: 'serializer',
  related: ['key-collision', 'spring-cache', 'hash-or-json'],
  params,
  variants: {
    jdk: { plan: (given) => plan(given, jdk) },
    'untyped-json': { plan: (given) => plan(given, productJson) },
    'typed-json': { ignores: ['readerMatches'], plan: (given) => plan(given, typedJson) },
  },
  ...trueReadsJudging(1),
  unfair: ['restart'],
  text: { en, zh },
}
