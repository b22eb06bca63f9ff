import type { Bytes } from './bytes.ts'

export const SLOT_COUNT = 16_384

/** The first and the last slot of a run of them. */
export type SlotRange = readonly [first: number, last: number]

/** CRC16, as XMODEM has it. */
function crc16(bytes: Bytes): number {
  let crc = 0
  for (let index = 0; index < bytes.length; index++) {
    crc ^= bytes.charCodeAt(index) << 8
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff
  }
  return crc
}

/** A key's slot in a cluster. If its first `{` and the next `}` enclose something, only that counts. */
export function slotOf(key: Bytes): number {
  const open = key.indexOf('{')
  const close = open < 0 ? -1 : key.indexOf('}', open)
  return crc16(close > open + 1 ? key.slice(open + 1, close) : key) % SLOT_COUNT
}
