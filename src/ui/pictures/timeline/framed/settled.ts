import type { RunView } from '../../../run-view.ts'
import { endOf } from '../scene/exchanges.ts'
import { isBrief } from '../scene/frame.ts'
import { exchangesBehind, roundOf } from '../scene/scene.ts'

/**
 * The moment at which the replies have arrived to the commands that are under way at `atUs`, and to those that a beat of
 * that moment tells of. A command that is kept waiting does not count, nor does one that no lane of `lanes` sent.
 * Ask once: a script's next beat begins at the very moment that this returns.
 */
export function settledUs(
  { trace, judgement }: Pick<RunView, 'trace' | 'judgement'>,
  atUs: number,
  lanes?: readonly string[],
): number {
  const ids = (['command', 'query'] as const).flatMap((kind) => [...trace.idsDuring(kind, atUs, atUs)])
  const told = judgement.story.filter((beat) => beat.atUs === atUs).flatMap(({ events }) => events)
  const exchanges = [
    ...exchangesBehind(trace, ids).filter(({ request }) => request.atUs < atUs),
    ...exchangesBehind(trace, told)
      .filter(({ request }) => request.atUs <= atUs)
      .flatMap((exchange) => roundOf(trace, exchange)),
  ].filter((exchange) => isBrief(exchange) && (lanes?.includes(exchange.request.lane) ?? true))
  return Math.max(atUs, ...exchanges.map(endOf))
}
