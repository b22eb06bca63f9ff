import type { EventId } from '../trace/events.ts'
import type { Beat } from './scenario.ts'
import type { Values } from './text/phrase.ts'

interface Moment {
  readonly id: EventId
  readonly atUs: number
}

/** A beat told at `event`, which also points at the `related` ones. */
export function beat(key: string, event: Moment, values: Values = {}, related: readonly Moment[] = []): Beat {
  return { key, values, atUs: event.atUs, events: [...related, event].map(({ id }) => id) }
}
