import { isArray, isTyped, NULL, type Reply, type TypedReply } from './reply.ts'

export type Protocol = 2 | 3

/** What a connection sends for the reply that a command built. A reply that needs no change is not copied. */
export function inProtocol(reply: Reply, protocol: Protocol): Reply {
  if (typeof reply !== 'object') return reply
  if (reply === null) return protocol === 2 ? null : NULL
  if (isArray(reply)) return allInProtocol(reply, protocol)
  if (isTyped(reply)) return protocol === 2 ? inResp2(reply) : inResp3(reply)
  return protocol === 3 && 'nilArray' in reply ? NULL : reply
}

function allInProtocol(items: readonly Reply[], protocol: Protocol): readonly Reply[] {
  let copy: Reply[] | undefined
  for (let at = 0; at < items.length; at++) {
    const item = inProtocol(items[at]!, protocol)
    if (item !== items[at]) (copy ??= [...items])[at] = item
  }
  return copy ?? items
}

function inResp2(reply: TypedReply): Reply {
  switch (reply.type) {
    case 'null':
      return null
    case 'boolean':
      return reply.isTrue ? 1 : 0
    case 'double':
    case 'big-number':
    case 'verbatim':
      return reply.text
    case 'written':
      return reply.items
    case 'keyed':
      return inTwos(allInProtocol(reply.items, 2))
    default:
      return allInProtocol(reply.items, 2)
  }
}

function inResp3(reply: TypedReply): Reply {
  if (!('items' in reply)) return reply
  if (reply.type === 'written') return reply.items
  const items = allInProtocol(reply.items, 3)
  if (reply.type === 'pairs') return inTwos(items)
  return { type: reply.type === 'keyed' ? 'map' : reply.type, items }
}

export function inTwos(items: readonly Reply[]): [Reply, Reply][] {
  return Array.from({ length: items.length / 2 }, (_, pair) => [items[2 * pair]!, items[2 * pair + 1]!])
}
