import type { Bytes } from './bytes.ts'

const SPACE = String.raw`[ \t\n\v\f\r]`
// A word may end in one quoted part, and a space must follow that.
const WORD = new RegExp(
  String.raw`([^ \t\n\r"']*)(?:"((?:[^"\\]|\\[^])*)"|'((?:\\'|\\(?!')|[^'\\])*)')?(?:${SPACE}+|$)`,
  'y',
)
const LEADING_SPACE = new RegExp(`^${SPACE}+`)
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t', b: '\b', a: '\x07' }

/** What stood between two of this quote. */
export function unescape(quoted: Bytes, quote: '"' | "'"): Bytes {
  if (quote === "'") return quoted.replaceAll("\\'", "'")
  return quoted.replace(/\\(?:x([\da-fA-F]{2})|([^]))/g, (_, hex: string | undefined, other: string) =>
    hex === undefined ? (ESCAPES[other] ?? other) : String.fromCharCode(Number.parseInt(hex, 16)),
  )
}

/** A line's words, by the quoting of redis-cli and of inline commands (`sdssplitargs`). Undefined if quotes do not pair. */
export function splitArguments(line: Bytes): Bytes[] | undefined {
  const text = line.replace(LEADING_SPACE, '')
  const words: Bytes[] = []
  for (WORD.lastIndex = 0; WORD.lastIndex < text.length;) {
    const match = WORD.exec(text)
    if (!match) return undefined
    const [, bare, doubled = '', single = ''] = match
    words.push(bare! + unescape(doubled, '"') + unescape(single, "'"))
  }
  return words
}
