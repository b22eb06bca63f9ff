import * as v from 'valibot'
import { resizeColumns } from './columns.ts'
import { EVENT_KINDS, FATES, NO_EVENT } from './events.ts'
import { BIN_COUNT } from './sums.ts'
import type { TraceData } from './trace.ts'

const Whole = v.pipe(v.number(), v.safeInteger(), v.minValue(0))
// A column may have millions, and a schema for each one is several times slower.
const Wholes = v.custom<number[]>(
  (column) => Array.isArray(column) && column.every((each) => Number.isSafeInteger(each) && each >= 0),
)

/** A trace as JSON. Columns hold differences where that makes the numbers small, so that it compresses well. */
export const PackedTraceSchema = v.pipe(
  v.object({
    lanes: v.pipe(
      v.array(
        v.object({
          name: v.string(),
          kind: v.picklist(['client', 'redis', 'sentinel', 'member', 'database']),
        }),
      ),
      v.nonEmpty(),
      v.check((lanes) => new Set(lanes.map(({ name }) => name)).size === lanes.length),
    ),
    /** The names that `kind` and `fate` index, so that a stored trace outlives a change to their order. */
    kinds: v.array(v.picklist(EVENT_KINDS)),
    fates: v.array(v.picklist(FATES)),
    events: v.object({
      sincePreviousUs: Wholes,
      lastsUs: Wholes,
      kind: Wholes,
      fate: Wholes,
      lane: Wholes,
      peer: Wholes,
      /** How many events back the cause is, or 0 for none. */
      causeBack: Wholes,
      text: v.array(v.string()),
    }),
    bucketUs: v.pipe(Whole, v.minValue(1)),
    counts: v.record(v.string(), v.array(v.pipe(v.number(), v.finite()))),
    /** For each bucket of time, the bins that are not empty, with their counts. */
    latencies: v.array(v.array(v.tuple([v.pipe(Whole, v.ltValue(BIN_COUNT)), Whole]))),
    endUs: Whole,
    sampledFromUs: v.nullable(Whole),
  }),
  v.check(
    ({ events }) => Object.values(events).every(({ length }) => length === events.text.length),
    'its columns differ in length',
  ),
  v.check(
    ({ lanes, kinds, fates, events }) =>
      events.kind.every((code) => code < kinds.length) &&
      events.fate.every((code) => code < fates.length) &&
      [events.lane, events.peer].every((column) => column.every((lane) => lane < lanes.length)) &&
      events.causeBack.every((back, id) => back <= id),
    'an event points at something that is not there',
  ),
)
export type PackedTrace = v.InferOutput<typeof PackedTraceSchema>

export function packTrace({ lanes, columns, text, sums, endUs, sampledFromUs }: TraceData): PackedTrace {
  const { atUs, textEnd } = columns
  return {
    lanes: [...lanes],
    kinds: [...EVENT_KINDS],
    fates: [...FATES],
    events: {
      sincePreviousUs: Array.from(atUs, (us, id) => us - (atUs[id - 1] ?? 0)),
      lastsUs: Array.from(columns.endUs, (us, id) => us - atUs[id]!),
      kind: [...columns.kind],
      fate: [...columns.fate],
      lane: [...columns.lane],
      peer: [...columns.peer],
      causeBack: Array.from(columns.cause, (cause, id) => (cause === NO_EVENT ? 0 : id - cause)),
      text: Array.from(textEnd, (end, id) => text.slice(textEnd[id - 1] ?? 0, end)),
    },
    bucketUs: sums.bucketUs,
    counts: sums.counts,
    latencies: sums.latencies.map((bins) => [...(bins?.entries() ?? [])].filter(([, count]) => count > 0)),
    endUs,
    sampledFromUs,
  }
}

function unpackBins(filled: readonly (readonly [bin: number, count: number])[]): Uint32Array | null {
  if (filled.length === 0) return null
  const bins = new Uint32Array(BIN_COUNT)
  for (const [bin, count] of filled) bins[bin] = count
  return bins
}

export function unpackTrace(packed: PackedTrace): TraceData {
  const { lanes, events, bucketUs, counts, endUs, sampledFromUs } = packed
  const kindCodes = packed.kinds.map((kind) => EVENT_KINDS.indexOf(kind))
  const fateCodes = packed.fates.map((fate) => FATES.indexOf(fate))
  const columns = resizeColumns(events.text.length)
  columns.lane.set(events.lane)
  columns.peer.set(events.peer)
  events.text.forEach((text, id) => {
    columns.atUs[id] = (columns.atUs[id - 1] ?? 0) + events.sincePreviousUs[id]!
    columns.endUs[id] = columns.atUs[id] + events.lastsUs[id]!
    columns.kind[id] = kindCodes[events.kind[id]!]!
    columns.fate[id] = fateCodes[events.fate[id]!]!
    columns.cause[id] = events.causeBack[id] === 0 ? NO_EVENT : id - events.causeBack[id]!
    columns.textEnd[id] = (columns.textEnd[id - 1] ?? 0) + text.length
  })
  const sums = { bucketUs, counts, latencies: packed.latencies.map(unpackBins) }
  return { lanes, columns, text: events.text.join(''), sums, endUs, sampledFromUs }
}
