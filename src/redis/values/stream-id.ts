/** The milliseconds in the high 64 bits and the sequence number in the low 64, so that ids compare and step as integers. */
export type StreamId = bigint

export const MAX_ID_PART = (1n << 64n) - 1n
export const MAX_ID: StreamId = (1n << 128n) - 1n

export function streamId(ms: bigint, sequence: bigint): StreamId {
  return (ms << 64n) | sequence
}

export function msOf(id: StreamId): bigint {
  return id >> 64n
}

export function sequenceOf(id: StreamId): bigint {
  return id & MAX_ID_PART
}

export function formatId(id: StreamId): string {
  return `${msOf(id)}-${sequenceOf(id)}`
}
