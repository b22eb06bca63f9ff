import { isArray, isError, isStatus, isTyped, itemsOf, type ErrorReply, type Reply } from './reply.ts'

export const MB = 2 ** 20

/** What the model can bear, where Redis allows more than a browser tab can spare. docs/reference/model.md states these. */
export const MODEL_LIMITS = {
  /** All that the nodes of one run hold together. */
  dataBytes: 512 * MB,
  stringBytes: 64 * MB,
  /** One command's reply, and apart from that, all that the command sends to subscribers and monitors. */
  replyBytes: 128 * MB,
  replyElements: 10_000_000,
  /** A step is about one Lua instruction. */
  luaSteps: 100_000_000,
  /** The engine is built with this much. */
  luaBytes: 64 * MB,
} as const

const { dataBytes, stringBytes, replyBytes, replyElements, luaSteps, luaBytes } = MODEL_LIMITS

/** The reply to a command that passes a limit. */
export const PAST_LIMIT = {
  'too-much-data': { error: `ERR the data passed Faultline's limit of ${dataBytes / MB} MB` },
  'too-large-string': { error: `ERR the string would pass Faultline's limit of ${stringBytes / MB} MB` },
  'too-large-reply': {
    error: `ERR the command's output passed Faultline's limit of ${replyBytes / MB} MB or ${replyElements / 1e6} million elements`,
  },
  'too-long-lua': { error: `ERR the script passed Faultline's limit of ${luaSteps / 1e6} million steps` },
  'too-large-lua': {
    error: `ERR the script passed Faultline's limit on Lua memory (${luaBytes / MB} MB) or nesting`,
  },
} as const satisfies Record<string, ErrorReply>

export type ModelLimit = keyof typeof PAST_LIMIT

/** About how many bytes a reply or a command holds. Counting stops once it passes `limit`. */
export function sizeOf(reply: Reply, limit = Infinity): number {
  let size = 8
  if (typeof reply === 'string') size += reply.length
  else if (isArray(reply))
    for (let at = 0; at < reply.length && size <= limit; at++) size += sizeOf(reply[at]!, limit - size)
  else if (isTyped(reply)) size = sizeOf('text' in reply ? reply.text : (itemsOf(reply) ?? 0), limit)
  else if (isError(reply)) size += reply.error.length
  else if (isStatus(reply)) size += reply.status.length
  return size
}

/** A real server's ACL has stopped a Lua script: as Redis 7.0 words it, and as later servers do. */
export const LUA_DENIED =
  /The user executing the script can't (?:run this command|publish)|ACL failure in script/
