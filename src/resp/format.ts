import type { Bytes } from './bytes.ts'
import { isError, isStatus, isTyped, itemsOf, type Command, type Reply, type TypedReply } from './reply.ts'

const ESCAPES: Record<string, string> = {
  '\\': '\\\\',
  '"': '\\"',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  '\x07': '\\a',
  '\b': '\\b',
}
const SUMMARY_LENGTH = 160
const NOTHING_TO_ESCAPE = /^[ !#-[\]-~]*$/
const BARE_WORD = /^[!#-&(-[\]-~]+$/

interface Style {
  readonly name: string
  /** What follows an item's number. */
  readonly mark: string
  /** How many items share a number. */
  readonly step: 1 | 2
}

const ARRAY_STYLE: Style = { name: 'array', mark: ')', step: 1 }
const STYLES: Partial<Record<TypedReply['type'], Style>> = {
  map: { name: 'hash', mark: '#', step: 2 },
  set: { name: 'set', mark: '~', step: 1 },
  push: { name: 'push', mark: ')', step: 1 },
}

/** Bytes in double quotes, escaped as redis-cli does (`sdscatrepr`). */
export function quote(bytes: Bytes): string {
  if (NOTHING_TO_ESCAPE.test(bytes)) return `"${bytes}"`
  const escape = (byte: string): string =>
    ESCAPES[byte] ?? `\\x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`
  return `"${bytes.replace(/[^ -~]|["\\]/g, escape)}"`
}

/** A reply as `redis-cli --no-raw` prints it, less the last line break. */
export function formatReply(reply: Reply, indent = ''): string {
  if (typeof reply === 'string') return quote(reply)
  if (typeof reply === 'number' || typeof reply === 'bigint') return `(integer) ${reply}`
  if (isStatus(reply)) return reply.status
  if (isError(reply)) return `(error) ${reply.error}`
  const items = itemsOf(reply)
  if (!items) return isTyped(reply) ? formatScalar(reply) : '(nil)'
  const { name, mark, step } = styleOf(reply)
  if (items.length === 0) return `(empty ${name})`
  const count = items.length / step
  const width = String(count).length
  const inner = indent + ' '.repeat(width + 2)
  return Array.from({ length: count }, (_, index) => {
    const first = `${String(index + 1).padStart(width)}${mark} ${formatReply(items[index * step]!, inner)}`
    if (step === 1) return first
    const value = items[index * step + 1]!
    return `${first} => ${takesLines(value) ? `\n${inner}` : ''}${formatReply(value, inner)}`
  }).join(`\n${indent}`)
}

function formatScalar(reply: TypedReply): string {
  if (reply.type === 'boolean') return `(${reply.isTrue})`
  if (reply.type === 'double') return `(double) ${reply.text}`
  // The redis-cli of 7.0 cannot print a big number, and exits. These are the words of later ones.
  if (reply.type === 'big-number') return `(big number) ${reply.text}`
  return reply.type === 'verbatim' ? reply.text : '(nil)'
}

function styleOf(reply: Reply): Style {
  return (isTyped(reply) && STYLES[reply.type]) || ARRAY_STYLE
}

/** `cliIsMultilineValueTTY`. */
function takesLines(reply: Reply): boolean {
  const items = itemsOf(reply) ?? []
  return items.length > styleOf(reply).step || (items.length > 0 && takesLines(items.at(-1)!))
}

function shorten(text: string): string {
  return text.length > SUMMARY_LENGTH ? `${text.slice(0, SUMMARY_LENGTH)}…` : text
}

/** A command on one short line, at a cost that does not grow with its size. */
export function summariseCommand(command: Command): string {
  let text = ''
  for (const argument of command) {
    const head = argument.slice(0, SUMMARY_LENGTH + 1)
    const word = BARE_WORD.test(head) ? head : quote(head)
    text = text === '' ? word : `${text} ${word}`
    if (text.length > SUMMARY_LENGTH) break
  }
  return shorten(text)
}

/** A reply on one short line, at a cost that does not grow with its size. */
export function summariseReply(reply: Reply): string {
  if (typeof reply === 'string') return shorten(quote(reply.slice(0, SUMMARY_LENGTH)))
  if (isTyped(reply) && reply.type === 'verbatim') return summariseReply(reply.text)
  const items = itemsOf(reply)
  if (!items?.length) return shorten(formatReply(reply))
  const { mark, step } = styleOf(reply)
  let text = ''
  for (let index = 0; index < items.length && text.length <= SUMMARY_LENGTH; index++) {
    const label = index % step === 0 ? `${index / step + 1}${mark}` : '=>'
    text += `${index === 0 ? '' : ' '}${label} ${summariseReply(items[index]!)}`
  }
  return shorten(text)
}
