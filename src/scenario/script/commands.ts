import { textFromBytes } from '../../resp/bytes.ts'
import { formatReply } from '../../resp/format.ts'
import { inProtocol } from '../../resp/protocol.ts'
import { isError, isStatus, type Command, type Reply } from '../../resp/reply.ts'
import { headOf } from './script.ts'

const TIMEOUT_LAST = /^(blpop|brpop|brpoplpush|blmove|bzpopmin|bzpopmax)$/
const PRINTED_RAW =
  /^(info|lolwut)( |$)|^(client (list|info)|memory (doctor|malloc-stats)|latency (doctor|graph)|cluster (nodes|info))$/

function timeoutMs(command: Command): number | undefined {
  const name = headOf(command)
  if (TIMEOUT_LAST.test(name)) return Number(command.at(-1)) * 1000
  if (name === 'blmpop' || name === 'bzmpop') return Number(command[1]) * 1000
  if (name === 'wait') return Number(command[2])
  if (name !== 'xread' && name !== 'xreadgroup') return undefined
  let ms: number | undefined
  for (let at = 1; at < command.length; at++) {
    const option = command[at]!.toLowerCase()
    if (option === 'streams') break
    if (option === 'group') at += 2
    else if (option === 'block') ms = Number(command[++at])
  }
  return ms
}

/** The longest that a command asks to block for: 0 if it does not block, Infinity if it has no timeout. */
export function blockMs(command: Command): number {
  const ms = timeoutMs(command)
  return ms === undefined ? 0 : ms > 0 ? ms : Infinity
}

/** After one of these, a command may have no reply or several, or may make the server send to another client. */
export function breaksTurns(command: Command): boolean {
  const unusual = /^([ps]?(un)?subscribe|quit)( |$)|^client (reply|kill|pause|tracking)$/
  return blockMs(command) > 0 || unusual.test(headOf(command, 2))
}

/** A script may run for long, and the server then answers others in the meantime. */
export function mayRunLua(command: Command): boolean {
  return /^(eval(sha)?(_ro)?|exec)$/.test(headOf(command))
}

export function needsLua(command: Command): boolean {
  return /^(eval(sha)?(_ro)?|script)$/.test(headOf(command))
}

/** What `redis-cli --no-raw` prints, less the last line break. It prints a few reports raw all the same. */
export function printedReply(command: Command, reply: Reply): string {
  if (!PRINTED_RAW.test(headOf(command, 2))) return textFromBytes(formatReply(reply))
  const raw = isError(reply) ? `${reply.error}\n` : isStatus(reply) ? reply.status : inProtocol(reply, 2)
  return textFromBytes(typeof raw === 'string' ? raw.replace(/\r?\n$/, '') : formatReply(reply))
}
