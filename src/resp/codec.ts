import type { Bytes } from './bytes.ts'
import { quote } from './format.ts'
import { integerReply, isArray, isError, isStatus, NIL_ARRAY, type Command, type Reply } from './reply.ts'

const CRLF = '\r\n'
const INTEGER = /^-?\d+$/
const LENGTH = /^(-1|\d{1,15})$/

/** A command as RESP sends it: an array of bulk strings. */
export function encodeCommand(command: Command): Bytes {
  let bytes = `*${command.length}${CRLF}`
  for (const argument of command) bytes += `$${argument.length}${CRLF}${argument}${CRLF}`
  return bytes
}

function malformed(line: Bytes): Error {
  return new Error(`This is not a RESP2 reply: ${quote(line.slice(0, 60))}`)
}

function lengthIn(line: Bytes): number {
  if (!LENGTH.test(line.slice(1))) throw malformed(line)
  return Number(line.slice(1))
}

/** Turns a stream of RESP2, cut anywhere, into replies. It reads each byte once, and throws on what is not RESP2. */
export class ReplyParser {
  /** The unfinished line or bulk. */
  private partial: Bytes = ''
  /** How much of a bulk is still to come, its CRLF included. Zero between bulks. */
  private bulkBytesLeft = 0
  private readonly openArrays: { readonly items: Reply[]; readonly length: number }[] = []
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
    if (this.bulkBytesLeft === 0) this.add(this.takePartial())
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
      case '$': {
        const length = lengthIn(line)
        if (length < 0) return this.add(null)
        this.bulkBytesLeft = length + CRLF.length
        return
      }
      case '*': {
        const length = lengthIn(line)
        if (length <= 0) return this.add(length < 0 ? NIL_ARRAY : [])
        this.openArrays.push({ items: [], length })
        return
      }
      default:
        throw malformed(line)
    }
  }

  private add(value: Reply): void {
    let reply = value
    for (let array = this.openArrays.at(-1); array; array = this.openArrays.at(-1)) {
      if (array.items.push(reply) < array.length) return
      this.openArrays.pop()
      reply = array.items
    }
    this.finished.push(reply)
  }
}

export function encodeReply(reply: Reply): Bytes {
  if (typeof reply === 'string') return `$${reply.length}${CRLF}${reply}${CRLF}`
  if (typeof reply !== 'object') return `:${reply}${CRLF}`
  if (reply === null) return `$-1${CRLF}`
  if (isStatus(reply)) return `+${reply.status}${CRLF}`
  if (isError(reply)) return `-${reply.error}${CRLF}`
  return isArray(reply) ? `*${reply.length}${CRLF}${reply.map(encodeReply).join('')}` : `*-1${CRLF}`
}
