import type { Bytes } from '../../../resp/bytes.ts'
import { isArray, isTyped, type Command, type Reply } from '../../../resp/reply.ts'
import { printedReply } from '../../../scenario/script/commands.ts'

const MOST_VALUES = 1000
const MOST_BYTES = 20_000

/** Replies as redis-cli prints them, up to what a small panel can bear. */
export function print(command: Command, replies: readonly Reply[]): { text: string; isCut: boolean } {
  let valuesLeft = MOST_VALUES
  let bytesLeft = MOST_BYTES
  let isCut = false
  function clip(reply: Reply): Reply {
    valuesLeft--
    if (typeof reply === 'string') {
      const kept = reply.slice(0, bytesLeft)
      bytesLeft -= kept.length
      isCut ||= kept.length < reply.length
      return kept
    }
    if (!isTyped(reply)) return isArray(reply) ? clipAll(reply, 1) : reply
    if ('text' in reply) return { ...reply, text: clip(reply.text) as Bytes }
    return 'items' in reply ? { ...reply, items: clipAll(reply.items, reply.type === 'map' ? 2 : 1) } : reply
  }
  function clipAll(items: readonly Reply[], step: number): Reply[] {
    const kept: Reply[] = []
    for (let at = 0; at < items.length; at += step) {
      // An array keeps its first item, or it would read as empty.
      isCut ||= kept.length > 0 && (valuesLeft <= 0 || bytesLeft === 0)
      if (isCut && kept.length > 0) break
      kept.push(...items.slice(at, at + step).map(clip))
    }
    return kept
  }
  const lines = replies.map((reply) => printedReply(command, clip(reply)))
  return { text: lines.join('\n').replaceAll('\r\n', '\n'), isCut }
}
