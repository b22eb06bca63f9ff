import type { Bytes } from './bytes.ts'
import type { Command } from './reply.ts'
import { splitArguments } from './split-arguments.ts'

const MAX_LINE_BYTES = 64 * 1024
const MAX_ARGUMENTS = 2 ** 31 - 1
export const REDIS_MAX_BULK_BYTES = 512 * 2 ** 20
/** Far below Redis's gigabyte, because a command is held as JavaScript strings. */
const MAX_REQUEST_BYTES = 128 * 2 ** 20
const ARGUMENT_OVERHEAD_BYTES = 16
const INTEGER = /^(0|-?[1-9]\d{0,17})$/

/** What a server says before it hangs up on bytes that make no command. */
export class ProtocolError extends Error {}

/** Turns what a client sends, cut anywhere, into commands: arrays of bulk strings, or lines as typed into telnet. */
export class RequestParser {
  private readonly onCommand: (command: Command) => void
  private partial: Bytes = ''
  private words: Bytes[] = []
  private wordsLeft = 0
  /** How much of a bulk is still to come, its line end included. Zero between bulks. */
  private bulkBytesLeft = 0
  private requestBytes = 0

  constructor(onCommand: (command: Command) => void) {
    this.onCommand = onCommand
  }

  /** Throws a `ProtocolError` at broken bytes, after it has handed over the commands before them. */
  push(bytes: Bytes): void {
    for (let start = 0; start < bytes.length;) {
      const isBulk = this.bulkBytesLeft > 0
      const end = isBulk ? start + this.bulkBytesLeft : bytes.indexOf('\n', start) + 1 || Infinity
      const piece = this.partial + bytes.slice(start, end)
      const isWhole = end <= bytes.length
      this.partial = isWhole ? '' : piece
      if (isBulk) this.bulkBytesLeft = Math.max(0, end - bytes.length)
      if (isWhole && isBulk) this.addWord(piece.slice(0, -2))
      else if (isWhole) this.readLine(piece.slice(0, piece.endsWith('\r\n') ? -2 : -1))
      else if (!isBulk && piece.length > MAX_LINE_BYTES)
        throw new ProtocolError(`too big ${this.nameOfLine(piece)}`)
      start = end
    }
  }

  private nameOfLine(line: Bytes): string {
    if (this.wordsLeft > 0) return 'bulk count string'
    return line.startsWith('*') ? 'mbulk count string' : 'inline request'
  }

  private readLine(line: Bytes): void {
    const size = INTEGER.test(line.slice(1)) ? Number(line.slice(1)) : NaN
    if (this.wordsLeft > 0) {
      if (!line.startsWith('$')) throw new ProtocolError(`expected '$', got '${line[0] ?? ' '}'`)
      if (!(size >= 0 && size <= REDIS_MAX_BULK_BYTES)) throw new ProtocolError('invalid bulk length')
      this.requestBytes += size + ARGUMENT_OVERHEAD_BYTES
      if (this.requestBytes > MAX_REQUEST_BYTES) {
        throw new ProtocolError(`the command passes Faultline's limit of ${MAX_REQUEST_BYTES / 2 ** 20} MB`)
      }
      this.bulkBytesLeft = size + 2
    } else if (line.startsWith('*')) {
      if (!(size <= MAX_ARGUMENTS)) throw new ProtocolError('invalid multibulk length')
      this.wordsLeft = Math.max(0, size)
      this.requestBytes = 0
    } else {
      const words = splitArguments(line)
      if (!words) throw new ProtocolError('unbalanced quotes in request')
      if (words.length > 0) this.onCommand(words)
    }
  }

  private addWord(word: Bytes): void {
    const { words } = this
    words.push(word)
    if (--this.wordsLeft > 0) return
    this.words = []
    this.onCommand(words)
  }
}
