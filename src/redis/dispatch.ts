import { isError, type Command, type ErrorReply, type Reply, type StatusReply } from '../resp/reply.ts'
import { Call } from './call.ts'
import type { Client } from './client.ts'
import { hasArity, type CommandSpec } from './commands/spec.ts'
import { findCommand } from './commands/table.ts'
import { err, READ_ONLY, wrongArity } from './errors.ts'
import type { RedisNode } from './node.ts'

const QUEUED: StatusReply = { status: 'QUEUED' }
const NOT_IN_TRANSACTION = err('Command not allowed inside a transaction')

/** `processCommand`: refuses, queues or runs a client's command. Undefined means that there is no reply yet. */
export function dispatch(node: RedisNode, client: Client, args: Command): Reply | undefined {
  const spec = findCommand(args)
  if (isError(spec)) return refuse(client, spec)
  const refusal = findRefusal(node, client, spec, args)
  if (refusal) return spec.name === 'exec' ? abortTransaction(client, refusal) : refuse(client, refusal)
  if (client.transaction && !spec.flags.includes('never-queued')) {
    client.transaction.queued.push({ spec, args })
    return QUEUED
  }
  return new Call(node, client, spec, args, 'client').run()
}

/** The checks come in Redis's order, which decides the reply when several would fail. */
function findRefusal(
  node: RedisNode,
  client: Client,
  spec: CommandSpec,
  args: Command,
): ErrorReply | undefined {
  if (!hasArity(spec, args)) return wrongArity(spec.name)
  if (client.transaction && spec.flags.includes('no-multi')) return NOT_IN_TRANSACTION
  if (node.isReadOnlyTo(client) && writes(client, spec)) return READ_ONLY
  if (client.channels.size > 0 && !spec.flags.includes('while-subscribed')) {
    const allowed = '(P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / RESET'
    return err(`Can't execute '${spec.name}': only ${allowed} are allowed in this context`)
  }
  return undefined
}

/** EXEC is judged by what it would run. */
function writes({ transaction }: Client, spec: CommandSpec): boolean {
  if (spec.name !== 'exec') return spec.flags.includes('write')
  return transaction?.queued.some((each) => each.spec.flags.includes('write')) ?? false
}

function refuse(client: Client, refusal: ErrorReply): ErrorReply {
  if (client.transaction) client.transaction.isSpoiled = true
  return refusal
}

function abortTransaction(client: Client, { error }: ErrorReply): ErrorReply {
  client.transaction = undefined
  return { error: `EXECABORT Transaction discarded because of: ${error.replace(/^ERR /, '')}` }
}
