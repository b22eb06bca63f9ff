import { textFromBytes, type Bytes } from '../../resp/bytes.ts'
import { quote, summariseCommand } from '../../resp/format.ts'
import type { ValuePreview } from '../../trace/events.ts'

/** An escaped backslash, or a run of bytes outside ASCII. */
const ESCAPES = /\\\\|(?:\\x[89a-f][\da-f])+/g

/** A reply with the UTF-8 that redis-cli escapes made legible. Bytes that are not text stay escaped. */
export function decodeEscapes(reply: string): string {
  return reply.replace(ESCAPES, (run) => {
    if (run === '\\\\') return run
    const text = textFromBytes(
      run.replace(/\\x(..)/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16))),
    )
    return /[\p{C}\ufffd]/u.test(text) ? run : text
  })
}

/** A key or a value as a short word, quoted only if it needs to be. */
export function legible(bytes: Bytes): string {
  return decodeEscapes(summariseCommand([bytes]))
}

/** The start of a string, or a collection's type and size. */
export function briefValue(value: ValuePreview): string {
  if (value.type !== 'string') return `${value.type}(${value.size})`
  return legible(value.head) + (value.size > value.head.length ? '…' : '')
}

// A backslash, or a byte outside printable ASCII with as many continuation bytes as it calls for.
const NOT_PLAIN = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[^ -[\]-~]/g
const VISIBLE = /^[^\p{C}\p{Zl}\p{Zp}\uFFFD\\]$/u
const UNFINISHED = /(?:[\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})$/
/** How a preview marks an element that it cut. */
const CLIPPED = /^([^]{48})\.\.\.$/

/** Bytes as a person would read them: UTF-8 decoded, and whatever is invalid or invisible escaped as redis-cli does. */
export function readable(bytes: Bytes, isCut = false): string {
  const text = (isCut ? bytes.replace(UNFINISHED, '') : bytes).replace(NOT_PLAIN, (sequence) => {
    const character = textFromBytes(sequence)
    return VISIBLE.test(character) ? character : quote(sequence).slice(1, -1)
  })
  return isCut ? `${text}…` : text || '""'
}

export function readableElement(element: Bytes): string {
  const start = CLIPPED.exec(element)?.[1]
  return readable(start ?? element, start !== undefined)
}
