import type { Actor } from '../../../scenario/actor.ts'
import { beat } from '../../../scenario/beat.ts'
import type { Plan } from '../../../scenario/plan.ts'
import { sleep, type Program } from '../../../scenario/program.ts'
import type { Params, Scenario } from '../../../scenario/scenario.ts'
import { singleNode } from '../../../scenario/topology.ts'

function* like({ redis, note }: Actor, startMs: number): Program {
  yield* sleep(startMs)
  const likes = Number(yield* redis.call('GET', 'likes')) + 1
  yield* sleep(200)
  yield* redis.call('SET', 'likes', likes)
  note({ name: 'liked', likes })
}

function plan({ gapMs }: Params<'gapMs'>): Plan {
  const clients = { A: (actor: Actor) => like(actor, 0), B: (actor: Actor) => like(actor, gapMs) }
  return { topology: singleNode(), clients, limitMs: 20_000 }
}

const en = {
  title: 'A like is lost',
  symptoms: 'lost update, count too low',
  summary: 'Two clients each add one to a counter.',
  invariant: 'Each like gives a new total.',
  variants: { 'get-set': { name: 'GET, SET', summary: 'Read, add, write.', caveat: 'It is not atomic.' } },
  params: { gapMs: 'B starts after' },
  metrics: { likes: 'Likes' },
  phrases: {
    liked: '{client} stores {total}.',
    'holds.title': 'No like was lost',
    'holds.detail': 'The counter ends at {likes}.',
    'same-total.title': 'A like was lost',
    'same-total.detail': 'Both clients stored {likes}.',
    stalled: 'But not both clients finished.',
  },
}

export const scenario: Scenario<'gapMs'> = {
  id: 'lost-like',
  related: ['counter'],
  params: { gapMs: { default: 100, min: 0, max: 1000, unit: 'ms' } },
  variants: { 'get-set': { plan } },
  violations: ({ trace }) => {
    const [one, other] = trace.facts('liked')
    if (!one || !other || one.detail.likes !== other.detail.likes) return []
    return [{ kind: 'same-total', atUs: other.atUs, events: [one.id, other.id], values: {} }]
  },
  madeProgress: ({ trace }) => trace.facts('liked').length === 2,
  metrics: ({ trace }) => ({ likes: Number(trace.facts('liked').at(-1)?.detail.likes ?? 0) }),
  story: ({ trace }) =>
    trace.facts('liked').map((it) => beat('liked', it, { client: it.lane, total: Number(it.detail.likes) })),
  picture: { kind: 'timeline' },
  validation: { level: 'exact' },
  text: { en, zh: en },
}
