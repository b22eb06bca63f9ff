/** One entry an event. `kind` indexes `EVENT_KINDS`, `fate` indexes `FATES`, `lane` and `peer` index the lanes. */
export interface Columns {
  readonly atUs: Float64Array
  readonly endUs: Float64Array
  readonly kind: Uint8Array
  readonly fate: Uint8Array
  readonly lane: Uint16Array
  readonly peer: Uint16Array
  readonly cause: Int32Array
  /** Where the event's text ends in the trace's one string. It starts where the previous event's ends. */
  readonly textEnd: Uint32Array
}

/** New columns of this length, holding as much of `from` as fits. */
export function resizeColumns(length: number, from?: Columns): Columns {
  const columns: Columns = {
    atUs: new Float64Array(length),
    endUs: new Float64Array(length),
    kind: new Uint8Array(length),
    fate: new Uint8Array(length),
    lane: new Uint16Array(length),
    peer: new Uint16Array(length),
    cause: new Int32Array(length),
    textEnd: new Uint32Array(length),
  }
  if (from) {
    for (const name of Object.keys(columns) as (keyof Columns)[])
      columns[name].set(from[name].subarray(0, length))
  }
  return columns
}
