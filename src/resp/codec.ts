import type { Bytes } from './bytes.ts'
import { quote } from './format.ts'
import {
  doubleReply,
  integerReply,
  isArray,
  isError,
  isStatus,
  isTyped,
  mapReply,
  NIL_ARRAY,
  NULL,
  pushReply,
  setReply,
  type Command,
  type Reply,
  type TypedReply,
} from './reply.ts'

const CRLF = '\r\n'
const INTEGER = /^-?\d+$/
const LENGTH = /^(-1|\d{1,15})$/

const MARKS = { map: '%', set: '~', push: '>' } as const
const FORMAT_LENGTH = 3

/** A command as RESP sends it: an array of bulk strings. */
export function encodeCommand(command: Command): Bytes {
  let bytes = `*${command.length}${CRLF}`
  for (const argument of command) bytes += `$${argument.length}${CRLF}${argument}${CRLF}`
  return bytes
}

function malformed(line: Bytes): Error {
  return new Error(`This is not a RESP reply: ${quote(line.slice(0, 60))}`)
}

function lengthIn(line: Bytes): number {
  if (!LENGTH.test(line.slice(1))) throw malformed(line)
  return Number(line.slice(1))
}

/** Turns a stream of RESP2 or RESP3, cut anywhere, into replies. It reads each byte once, and throws on what is neither. */
export class ReplyParser {
  /** The unfinished line or bulk. */
  private partial: Bytes = ''
  /** How much of a bulk is still to come, its CRLF included. Zero between bulks. */
  private bulkBytesLeft = 0
  private isVerbatim = false
  private readonly unfinished: { readonly whole: Reply; readonly items: Reply[]; readonly length: number }[] =
    []
  private finished: Reply[] = []

  /** Takes the next bytes, and gives the replies that they complete. */
  push(bytes: Bytes): Reply[] {
    for (let start = 0; start < bytes.length;) {
      start = this.bulkBytesLeft > 0 ? this.readBulk(bytes, start) : this.readLine(bytes, start)
    }
    const { finished } = this
    this.finished = []
    return finished
  }

  private readBulk(bytes: Bytes, start: number): number {
    const end = Math.min(bytes.length, start + this.bulkBytesLeft)
    this.partial += bytes.slice(start, end)
    this.bulkBytesLeft -= end - start
    if (this.bulkBytesLeft > 0) return end
    const bulk = this.takePartial()
    if (!this.isVerbatim) this.add(bulk)
    else
      this.add({
        type: 'verbatim',
        format: bulk.slice(0, FORMAT_LENGTH),
        text: bulk.slice(FORMAT_LENGTH + 1),
      })
    return end
  }

  private readLine(bytes: Bytes, start: number): number {
    const end = bytes.indexOf('\n', start) + 1
    this.partial += bytes.slice(start, end || bytes.length)
    if (end === 0) return bytes.length
    this.interpret(this.takePartial())
    return end
  }

  private takePartial(): Bytes {
    const { partial } = this
    this.partial = ''
    if (!partial.endsWith(CRLF)) throw malformed(partial)
    return partial.slice(0, -CRLF.length)
  }

  private interpret(line: Bytes): void {
    const rest = line.slice(1)
    switch (line[0]) {
      case '+':
        return this.add({ status: rest })
      case '-':
        return this.add({ error: rest })
      case ':':
        if (!INTEGER.test(rest)) throw malformed(line)
        return this.add(integerReply(BigInt(rest)))
      case '_':
        if (rest !== '') throw malformed(line)
        return this.add(NULL)
      case '#':
        if (rest !== 't' && rest !== 'f') throw malformed(line)
        return this.add({ type: 'boolean', isTrue: rest === 't' })
      case ',':
        return this.add(doubleReply(rest))
      case '(':
        return this.add({ type: 'big-number', text: rest })
      case '$':
      case '=': {
        const length = lengthIn(line)
        if (length < 0) return this.add(null)
        this.isVerbatim = line[0] === '='
        this.bulkBytesLeft = length + CRLF.length
        return
      }
      case '*':
        return this.open(lengthIn(line), (items) => items)
      case MARKS.map:
        return this.open(2 * lengthIn(line), mapReply)
      case MARKS.set:
        return this.open(lengthIn(line), setReply)
      case MARKS.push:
        return this.open(lengthIn(line), pushReply)
      default:
        throw malformed(line)
    }
  }

  private open(length: number, hold: (items: Reply[]) => Reply): void {
    const items: Reply[] = []
    if (length > 0) this.unfinished.push({ whole: hold(items), items, length })
    else this.add(length < 0 ? NIL_ARRAY : hold(items))
  }

  private add(value: Reply): void {
    let reply = value
    for (let last = this.unfinished.at(-1); last; last = this.unfinished.at(-1)) {
      if (last.items.push(reply) < last.length) return
      this.unfinished.pop()
      reply = last.whole
    }
    this.finished.push(reply)
  }
}

/** The bytes of a reply that is in one protocol already, as `inProtocol` and `ReplyParser` give it. */
export function encodeReply(reply: Reply): Bytes {
  if (typeof reply === 'string') return `$${reply.length}${CRLF}${reply}${CRLF}`
  if (typeof reply !== 'object') return `:${reply}${CRLF}`
  if (reply === null) return `$-1${CRLF}`
  if (isStatus(reply)) return `+${reply.status}${CRLF}`
  if (isError(reply)) return `-${reply.error}${CRLF}`
  if (isTyped(reply)) return encodeTyped(reply)
  return isArray(reply) ? encodeItems('*', reply.length, reply) : `*-1${CRLF}`
}

function encodeItems(mark: string, count: number, items: readonly Reply[]): Bytes {
  return `${mark}${count}${CRLF}${items.map(encodeReply).join('')}`
}

function encodeTyped(reply: TypedReply): Bytes {
  switch (reply.type) {
    case 'null':
      return `_${CRLF}`
    case 'boolean':
      return `#${reply.isTrue ? 't' : 'f'}${CRLF}`
    case 'double':
      return `,${reply.text}${CRLF}`
    case 'big-number':
      return `(${reply.text}${CRLF}`
    case 'verbatim':
      return `=${FORMAT_LENGTH + 1 + reply.text.length}${CRLF}${reply.format}:${reply.text}${CRLF}`
    case 'map':
      return encodeItems(MARKS.map, reply.items.length / 2, reply.items)
    case 'set':
    case 'push':
      return encodeItems(MARKS[reply.type], reply.items.length, reply.items)
    default:
      throw new Error(`A reply of type ${reply.type} is in no protocol yet.`)
  }
}
