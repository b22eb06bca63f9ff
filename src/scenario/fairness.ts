import { kindsWithin, type FaultScope, type TargetedKind } from '../faults/kinds.ts'
import type { Scenario } from './scenario.ts'
import type { Language } from './text/phrase.ts'

/** These kinds are beside a scenario's point for the same reason in each, so its own text need not give it. */
export const STOCK_REASONS: Partial<Record<FaultScope, Record<Language, string>>> = {
  'partition:clients': {
    en: 'A client that is cut off gets no answer, whatever it asks.',
    zh: '客户端断网后，无论发什么请求都得不到回复。',
  },
  'reset:clients': {
    en: 'A reset loses a request or its reply, and recovering from that is another subject.',
    zh: '连接重置会丢掉请求或回复，如何从中恢复是另一个话题。',
  },
  'skew:servers': {
    en: 'A step of a server’s clock moves all its deadlines at once, which is another subject.',
    zh: '服务器时钟跳变会同时改变它上面所有的到期时间，那是另一个话题。',
  },
}

/** Why a search leaves these kinds out of a scenario. */
export function unfairReason(
  { unfair = [], text }: Scenario,
  leftOut: readonly TargetedKind[],
  language: Language,
): string {
  const scopes = unfair.filter((scope) => kindsWithin([scope]).some((kind) => leftOut.includes(kind)))
  const reasons = scopes.map((scope) => STOCK_REASONS[scope]?.[language] ?? text[language].unfair)
  return [...new Set(reasons)].join(language === 'zh' ? '' : ' ')
}
