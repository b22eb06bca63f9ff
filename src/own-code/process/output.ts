import type { Writable } from 'stream'
import { PRINTED } from '../facts.ts'
import type { ClientProcess } from './process.ts'

export type Print = (text: string, isError: boolean) => void

const MOST_PRINTS = 1000
const MOST_LETTERS = 2000
/** A stack names this machine's folders and the caller of the run, so it would change the digest. */
const STACK_FRAMES =
  /\n +at .*(:\d+:\d+|<anonymous>|index \d+)\)?(?=( \{|,)?$)|\n +\.\.\. \d+ lines matching .*/gm

/** Keeps what a process prints in the trace, up to a limit. */
export function printerOf(client: ClientProcess): Print {
  let count = 0
  return (given, isError) => {
    if (++count > MOST_PRINTS + 1) return
    const text =
      count > MOST_PRINTS
        ? '…'
        : client.machine.code.portable(given.replace(STACK_FRAMES, '')).replace(/\n$/, '')
    client.note(PRINTED, {
      text: text.length > MOST_LETTERS ? `${text.slice(0, MOST_LETTERS)}…` : text,
      isError,
    })
  }
}

/** Standard output or standard error, as when it is piped. */
export function outputOf(Stream: typeof Writable, print: Print, fd: 1 | 2): Writable {
  const stream = new Stream({
    // Like Node's own, it never asks a writer to wait.
    highWaterMark: Number.MAX_SAFE_INTEGER,
    write(chunk: Buffer, _, done) {
      print(chunk.toString(), fd === 2)
      done()
    },
  })
  return Object.assign(stream, { fd, _isStdio: true })
}

/** Gives a console stopwatches that read simulated time. */
export function withStopwatches<Given extends Pick<Console, 'log'>>(
  client: ClientProcess,
  console: Given,
): Given {
  const startsUs = new Map<string, number>()
  const timeLog = (label = 'default', ...more: unknown[]): void => {
    const startUs = startsUs.get(label)
    if (startUs !== undefined) console.log('%s: %sms', label, (client.uptimeUs - startUs) / 1000, ...more)
  }
  return Object.assign(console, {
    time: (label = 'default') => void startsUs.set(label, startsUs.get(label) ?? client.uptimeUs),
    timeLog,
    timeEnd(label = 'default') {
      timeLog(label)
      startsUs.delete(label)
    },
    profile() {},
    profileEnd() {},
    timeStamp() {},
  })
}
