import { textFromBytes, type Bytes } from '../../resp/bytes.ts'
import { summariseCommand } from '../../resp/format.ts'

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
