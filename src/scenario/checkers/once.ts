import type { EventId } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'
import type { Violation } from '../scenario.ts'

/** Something that a client did to one item: drew an id, closed an order, handled a message. */
export interface Act {
  readonly id: EventId
  readonly atUs: number
  readonly client: string
  readonly item: string
}

export interface Repeat {
  readonly first: Act
  readonly again: Act
}

/** The facts of one name. A program's name their `item`, and the audited database's their row and client. */
export function actsOf(trace: Trace, factName: string): Act[] {
  return trace.facts(factName).map(({ id, atUs, lane, detail }) => ({
    id,
    atUs,
    client: String(detail.client ?? lane),
    item: String(detail.item ?? detail.row),
  }))
}

/** The earliest act on each item. */
export function firstActs(acts: readonly Act[]): Map<string, Act> {
  const firsts = new Map<string, Act>()
  for (const act of acts) if (!firsts.has(act.item)) firsts.set(act.item, act)
  return firsts
}

export function repeatsOf(acts: readonly Act[]): Repeat[] {
  const firsts = firstActs(acts)
  return acts
    .map((again) => ({ first: firsts.get(again.item)!, again }))
    .filter(({ first, again }) => first !== again)
}

/** One `repeated` for each act on an item that had been acted on before. */
export function atMostOnce(acts: readonly Act[]): Violation[] {
  return repeatsOf(acts).map(({ first, again }) => ({
    kind: 'repeated',
    atUs: again.atUs,
    events: [first.id, again.id],
    values: { item: again.item, client: again.client, other: first.client },
  }))
}

/** One `missed` for each item that was `owed` and not `done` by the end of the run. */
export function atLeastOnce(owed: readonly Act[], done: readonly Act[]): Violation[] {
  const doneItems = firstActs(done)
  return [...firstActs(owed).values()]
    .filter(({ item }) => !doneItems.has(item))
    .map(({ id, atUs, item, client }) => ({ kind: 'missed', atUs, events: [id], values: { item, client } }))
}
