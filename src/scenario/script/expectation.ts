import { bytesFromText } from '../../resp/bytes.ts'
import { quote } from '../../resp/format.ts'

/** One line, in which each run of spaces outside double quotes is one space. */
export function flatten(text: string): string {
  let isQuoted = false
  return text
    .replace(/\\.|"|\s+/g, (piece) => {
      if (piece === '"') isQuoted = !isQuoted
      return /^\s/.test(piece) && (!isQuoted || piece.includes('\n')) ? ' ' : piece
    })
    .trim()
}

/** A `#` that a `*` follows is part of the pattern, as in `* # Memory *` for INFO. */
function withoutComment(text: string): string {
  let isQuoted = false
  for (const { 0: piece, index } of text.matchAll(/\\.|"| #/g)) {
    if (piece === '"') isQuoted = !isQuoted
    else if (piece === ' #' && !isQuoted && index > text.lastIndexOf('*')) return text.slice(0, index)
  }
  return text
}

/** As typed, less a comment, and with what is not ASCII escaped as redis-cli prints it. */
export function patternsOf(text: string): string[] {
  const typed = flatten(text)
  const escape = (pattern: string): string =>
    pattern.replace(/[^ -~]+/g, (wide) => quote(bytesFromText(wide)).slice(1, -1))
  return [...new Set([typed, withoutComment(typed)].flatMap((pattern) => [pattern, escape(pattern)]))]
}

/** `*` matches anything. Taking each fixed part at its first place is enough, so nothing is tried twice. */
export function matches(pattern: string, text: string): boolean {
  const [first, ...others] = pattern.split('*') as [string, ...string[]]
  const last = others.pop()
  if (last === undefined) return text === first
  if (!text.startsWith(first)) return false
  let at = first.length
  for (const part of others) {
    at = text.indexOf(part, at)
    if (at < 0) return false
    at += part.length
  }
  return text.length - last.length >= at && text.endsWith(last)
}
