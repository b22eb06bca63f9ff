import type { Bytes } from './bytes.ts'
import { isArray, isError, isStatus, type Command, type Reply } from './reply.ts'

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
  if (!isArray(reply)) return '(nil)'
  if (reply.length === 0) return '(empty array)'
  const width = String(reply.length).length
  const inner = indent + ' '.repeat(width + 2)
  return reply
    .map((item, index) => `${String(index + 1).padStart(width)}) ${formatReply(item, inner)}`)
    .join(`\n${indent}`)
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
  if (!isArray(reply) || reply.length === 0) return shorten(formatReply(reply))
  let text = ''
  for (let index = 0; index < reply.length && text.length <= SUMMARY_LENGTH; index++) {
    text += `${index === 0 ? '' : ' '}${index + 1}) ${summariseReply(reply[index]!)}`
  }
  return shorten(text)
}
