import type { ReactNode } from 'react'
import { about, keyTopic } from '../../../course/topics.ts'
import { GOT_ERROR } from '../../../scenario/checkers/no-error-reply.ts'
import { fill, formatMs, formatValue } from '../../../scenario/text/phrase.ts'
import type { DetailEvent } from '../../../trace/events.ts'
import { countLeading } from '../../../trace/trace.ts'
import type { PanelProps } from '../../run-view.ts'
import { useText } from '../../text/language.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

type Eviction = DetailEvent<'eviction'>
type Candidate = Eviction['detail']['sample'][number]

const MAX_COUNT = 255

/** What the policy ranks by, and a score as the figure that it stands for. */
function rankingOf({ detail: { policy }, atUs }: Eviction): {
  by: 'idle' | 'count' | 'ttl'
  format: (score: number) => string
} {
  if (policy.endsWith('lru')) return { by: 'idle', format: (score) => `${score} s` }
  if (policy.endsWith('lfu')) return { by: 'count', format: (score) => String(MAX_COUNT - score) }
  return { by: 'ttl', format: (score) => `${formatValue('', (-score - atUs / 1000) / 1000)} s` }
}

function Steps({ eviction }: { readonly eviction: Eviction }): ReactNode {
  const text = useText({ en, zh })
  const { key: victim, score, sample, pool } = eviction.detail
  const { by, format } = rankingOf(eviction)
  const chips = (candidates: readonly Candidate[], victimAt = -1): ReactNode => (
    <ol>
      {candidates.map(([key, value], index) => (
        <li
          key={index}
          {...about(keyTopic(key))}
          data-sampled={sample.some((each) => each[0] === key && each[1] === value) || undefined}
          data-victim={index === victimAt || undefined}
        >
          <code>{key}</code> {sample.length > 0 && format(value)}
        </li>
      ))}
    </ol>
  )
  const step = (title: string, note: string, body: ReactNode): ReactNode => (
    <div role="group" aria-label={title}>
      <p>
        <b>{title}</b> {note}
      </p>
      {body}
    </div>
  )
  const evicted: Candidate = [victim, score]
  if (sample.length === 0) return step(text.victim, text.random, chips([evicted], 0))
  return (
    <>
      {step(text.sample, text.sampleBy[by], chips(sample))}
      {step(text.pool, text.poolBy[by], chips([evicted, ...pool.toReversed()], 0))}
      {step(text.victim, text.head, chips([evicted], 0))}
    </>
  )
}

/** How the latest victim was chosen, or why there is none. */
export function Choice({ run: { trace }, cursorUs }: PanelProps): ReactNode {
  const text = useText({ en, zh })
  const ids = trace.ids('eviction')
  const count = trace.countBegunBy(ids, cursorUs)
  if (count === 0) {
    const refusals = trace.facts(GOT_ERROR)
    const refused = countLeading(refusals.length, (index) => refusals[index]!.atUs <= cursorUs)
    return (
      <p
        className="eviction-none"
        data-refusing={refused > 0 || undefined}
        data-never={ids.length === 0 || undefined}
      >
        {refused > 0 ? fill(text.refused, { refused }) : text.none}
      </p>
    )
  }
  const eviction = trace.event(ids[count - 1]!) as Eviction
  return (
    <div className="eviction-choice">
      <div className="chart-title">{fill(text.eviction, { count, at: formatMs(eviction.atUs / 1000) })}</div>
      <Steps eviction={eviction} />
    </div>
  )
}
