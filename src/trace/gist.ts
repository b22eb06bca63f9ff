import type { Bytes } from '../resp/bytes.ts'
import { firstKeyOf } from '../resp/first-key.ts'
import { summariseCommand, summariseReply } from '../resp/format.ts'
import { inProtocol } from '../resp/protocol.ts'
import { isError, isStatus, isTyped, itemsOf, type Command, type Reply } from '../resp/reply.ts'

/** A `push` answers no request, as a published message does. */
export const REPLY_KINDS = ['status', 'error', 'integer', 'bulk', 'nil', 'array', 'push'] as const
export type ReplyKind = (typeof REPLY_KINDS)[number]

/** What a trace keeps of a message. Logic reads the data, and only people read `text`. What is absent is empty. */
export interface Gist {
  /** One line, cut at 160 characters. */
  readonly text: string
  /** A request's name, in capitals. */
  readonly command: string
  /** A request's first key, or a push's channel. */
  readonly key: Bytes
  readonly reply: ReplyKind | ''
  /**
   * Of a request, the first word that is not its key, or for Lua `scriptNameOf` its source. Of a reply, the status,
   * the error's code, the number, the string or the array's length. Of a push, its first word. Of talk, its operands.
   */
  readonly value: Bytes
}

/** A longer key or value is left out rather than cut, so that two are never taken for the same. */
const MOST_KEY_BYTES = 256
const MOST_VALUE_BYTES = 64
const ENCODED = new RegExp(`^([^\\n]*)\\n(|${REPLY_KINDS.join('|')})\\n([^\\n]*)\\n(\\d+)\\n`)

/** For chatter that no logic reads, and that is the same in every language. */
export function gistOfWords(text: string): Gist {
  return { text, command: '', key: '', reply: '', value: '' }
}

/** A script goes by the start of its first line. */
export function scriptNameOf(source: Bytes): Bytes {
  return source.slice(0, MOST_VALUE_BYTES).trimStart().split('\n', 1)[0]!
}

export function gistOfCommand(words: Command): Gist {
  const command = words[0]!.slice(0, MOST_VALUE_BYTES + 1).toUpperCase()
  const key = firstKeyOf(words) ?? ''
  const operand = (words[1] === key ? words[2] : words[1]) ?? ''
  const value = command === 'EVAL' || command === 'EVAL_RO' ? scriptNameOf(operand) : operand
  return { text: summariseCommand(words), command, key, reply: '', value }
}

/** RESP3's types count as those that RESP2 has in their place. */
function dataOf(reply: Reply): [ReplyKind, Bytes] {
  if (typeof reply === 'string') return ['bulk', reply]
  if (typeof reply === 'number' || typeof reply === 'bigint') return ['integer', String(reply)]
  if (isStatus(reply)) return ['status', reply.status]
  const items = itemsOf(reply)
  if (items) return ['array', String(items.length)]
  if (isTyped(reply)) return dataOf(inProtocol(reply, 2))
  return isError(reply) ? ['error', reply.error.split(' ', 1)[0]!] : ['nil', '']
}

export function gistOfReply(answer: Reply): Gist {
  const [reply, value] = dataOf(answer)
  return { text: summariseReply(answer), command: '', key: '', reply, value }
}

/** A subscriber's news: its type first, and the channel last but one. */
export function gistOfPush(push: readonly Reply[]): Gist {
  const [value, key] = [push[0], push.at(-2)].map((word) => (typeof word === 'string' ? word : ''))
  return { text: summariseReply(push), command: '', key: key!, reply: 'push', value: value! }
}

function short(word: Bytes): Bytes {
  return word.length > MOST_VALUE_BYTES || word.includes('\n') ? '' : word
}

/** As it stands in a trace's one string. There is one for every message, and JSON would take several times as long. */
export function encodeGist({ text, command, key, reply, value }: Gist): string {
  const kept = key.length > MOST_KEY_BYTES ? '' : key
  return `${short(command)}\n${reply}\n${short(value)}\n${kept.length}\n${kept}${text}`
}

export function isEncodedGist(encoded: string): boolean {
  return ENCODED.test(encoded)
}

export function decodeGist(encoded: string): Gist {
  const [head, command, reply, value, keyLength] = ENCODED.exec(encoded)!
  const keyEnd = head.length + Number(keyLength)
  const key = encoded.slice(head.length, keyEnd)
  return { text: encoded.slice(keyEnd), command: command!, key, reply: reply as Gist['reply'], value: value! }
}
