import { MODEL_LIMITS, sizeOf } from '../../resp/limits.ts'
import { inProtocol } from '../../resp/protocol.ts'
import { NIL_ARRAY, OK, type ErrorReply, type Reply } from '../../resp/reply.ts'
import { Call } from '../call.ts'
import { err } from '../errors.ts'
import { ALL_ARE_KEYS, type CommandSpec } from './spec.ts'

const NESTED = err('MULTI calls can not be nested')
const WATCH_INSIDE = err('WATCH inside MULTI is not allowed')
const SPOILED: ErrorReply = { error: 'EXECABORT Transaction discarded because of previous errors.' }

const always = ['noscript', 'loading', 'stale'] as const
const quick = [...always, 'fast', 'allow_busy'] as const
const flags = [...quick, 'never-queued'] as const

export const TRANSACTION_COMMANDS: readonly CommandSpec[] = [
  { name: 'multi', arity: 1, flags, run: multi },
  { name: 'exec', arity: 1, flags: [...always, 'skip_slowlog', 'never-queued'], run: exec },
  { name: 'discard', arity: 1, flags, run: discard },
  { name: 'watch', arity: -2, flags, keys: ALL_ARE_KEYS, run: watch },
  { name: 'unwatch', arity: 1, flags: quick, run: unwatch },
]

function multi({ client }: Call): Reply {
  if (client.transaction) return NESTED
  client.transaction = { queued: [], bytes: 0, isSpoiled: false }
  return OK
}

function exec({ client, node }: Call): Reply | undefined {
  const { transaction } = client
  if (!transaction) return err('EXEC without MULTI')
  const mustAbort = node.keyspace.watches.mustAbort(client)
  node.endTransaction(client)
  if (transaction.isSpoiled) return SPOILED
  if (mustAbort) return NIL_ARRAY
  const replies: Reply[] = []
  client.exec = { count: transaction.queued.length, replies }
  let roomBytes: number = MODEL_LIMITS.replyBytes
  const keep = (reply: Reply): void => {
    const later = client.laterReplies.splice(0)
    roomBytes -= sizeOf(reply, roomBytes)
    if (roomBytes >= 0) for (const each of [reply, ...later]) replies.push(inProtocol(each, client.protocol))
  }
  const runFrom = (first: number): Reply | undefined => {
    for (let index = first; index < transaction.queued.length; index++) {
      const { spec, args } = transaction.queued[index]!
      // A transaction is atomic, so its writes go on even when its replies can no longer be kept.
      if (roomBytes < 0 && spec.isReadOnly) continue
      const reply = new Call(node, client, spec, args, 'transaction').run()
      if (node.longScript.isRunning)
        return node.longScript.andThen((late) => {
          keep(late)
          return runFrom(index + 1)
        })
      keep(reply ?? null)
    }
    client.exec = undefined
    if (roomBytes < 0) return node.pastLimit('too-large-reply')
    // Redis counts one reply for each command, whatever it wrote. The rest trail behind the array.
    client.laterReplies.push(...replies.splice(transaction.queued.length))
    // A HELLO among the commands changes the protocol only of the replies from its own on.
    return { type: 'written', items: replies }
  }
  return runFrom(0)
}

function discard({ client, node }: Call): Reply {
  if (!client.transaction) return err('DISCARD without MULTI')
  node.endTransaction(client)
  return OK
}

function watch({ args, client, node }: Call): Reply {
  if (client.transaction) return WATCH_INSIDE
  for (const key of args.slice(1)) node.keyspace.watches.add(client, key)
  return OK
}

function unwatch({ client, node }: Call): Reply {
  node.keyspace.watches.forget(client)
  return OK
}
