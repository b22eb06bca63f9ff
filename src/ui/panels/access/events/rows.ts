import { LEFT_FROZEN } from '../../../../scenario/runtime/ending.ts'
import type { Annotation, Beat } from '../../../../scenario/scenario.ts'
import {
  EVENT_KINDS,
  FATES,
  MESSAGE_KINDS,
  type DetailEvent,
  type EventId,
  type EventKind,
} from '../../../../trace/events.ts'
import type { Trace } from '../../../../trace/trace.ts'
import type { RunView } from '../../../run-view.ts'
import { listedFactsOf } from '../../../pictures/own-code/describe.ts'
import { CHATTER_KINDS } from '../../../pictures/timeline/scene/scene.ts'

/** The other kinds are states, which the panels show, and the checkers' facts. */
const LISTED_KINDS: readonly EventKind[] = [
  ...MESSAGE_KINDS,
  'span',
  'fault',
  'condition',
  'log',
  'key',
  'sweep',
  'eviction',
]

/** A sentence of the narrator's, which stands after the events of its moment. */
type Telling = { readonly atUs: number } & ({ readonly beat: Beat } | { readonly isVerdict: true })

export type EventRow =
  | Telling
  | { readonly atUs: number; readonly id: EventId; readonly note?: Annotation; readonly isEvidence: boolean }

export interface EventRows {
  readonly length: number
  readonly hasChatter: boolean
  readonly at: (index: number) => EventRow
}

/** Heartbeats, calls to a dead peer, and sweeps that find nothing. */
function chatterOf(trace: Trace): Uint32Array[] {
  return [
    ...CHATTER_KINDS.map((kind) => trace.ids(kind)),
    trace.ids('control').filter((id) => FATES[trace.data.columns.fate[id]!] === 'lost'),
    trace.ids('sweep').filter((id) => (trace.event(id) as DetailEvent<'sweep'>).detail.expired === 0),
  ]
}

/** Puts a run's rows in order of time, once. */
export function rowsOf(
  { trace, judgement }: Pick<RunView, 'trace' | 'judgement'>,
  showsChatter: boolean,
): EventRows {
  const { story, violations, annotations } = judgement
  const { kind, atUs } = trace.data.columns
  const notes = new Map(annotations.flatMap((note) => ('event' in note ? [[note.event, note] as const] : [])))
  const evidence = new Set(violations.flatMap(({ events }) => events))
  for (const [id, { tone }] of notes) if (tone === 'violation') evidence.add(id)
  const tellings = [
    ...story.map((beat): Telling => ({ atUs: beat.atUs, beat })),
    ...violations.slice(0, 1).map((violation): Telling => ({ atUs: violation.atUs, isVerdict: true })),
  ].sort((one, other) => one.atUs - other.atUs)

  const isListed = EVENT_KINDS.map((each) => LISTED_KINDS.includes(each))
  const isShown = kind.map((code) => Number(isListed[code]))
  const chatter = chatterOf(trace)
  if (!showsChatter) for (const ids of chatter) for (const id of ids) isShown[id] = 0
  const frozen = trace.facts(LEFT_FROZEN).map(({ id }) => id)
  for (const id of [...notes.keys(), ...evidence, ...frozen, ...listedFactsOf(trace)]) isShown[id] = 1

  // An event's id, or the complement of a telling's index.
  const order = new Int32Array(trace.length + tellings.length)
  let length = 0
  let told = 0
  for (let id = 0; id < kind.length; id++) {
    while (told < tellings.length && tellings[told]!.atUs < atUs[id]!) order[length++] = ~told++
    if (isShown[id]) order[length++] = id
  }
  while (told < tellings.length) order[length++] = ~told++

  return {
    length,
    hasChatter: chatter.some((ids) => ids.length > 0),
    at(index) {
      const id = order[index]!
      return id < 0
        ? tellings[~id]!
        : { atUs: atUs[id]!, id, note: notes.get(id), isEvidence: evidence.has(id) }
    },
  }
}
