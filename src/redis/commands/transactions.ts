import { OK, type ErrorReply, type Reply } from '../../resp/reply.ts'
import { Call } from '../call.ts'
import { err } from '../errors.ts'
import type { CommandSpec } from './spec.ts'

const NESTED = err('MULTI calls can not be nested')
const SPOILED: ErrorReply = { error: 'EXECABORT Transaction discarded because of previous errors.' }

const flags = ['noscript', 'never-queued'] as const

export const TRANSACTION_COMMANDS: readonly CommandSpec[] = [
  { name: 'multi', arity: 1, flags, run: multi },
  { name: 'exec', arity: 1, flags, run: exec },
  { name: 'discard', arity: 1, flags, run: discard },
]

function multi({ client }: Call): Reply {
  if (client.transaction) return NESTED
  client.transaction = { queued: [], isSpoiled: false }
  return OK
}

function exec({ client, node }: Call): Reply {
  const { transaction } = client
  if (!transaction) return err('EXEC without MULTI')
  client.transaction = undefined
  if (transaction.isSpoiled) return SPOILED
  return transaction.queued.map(
    ({ spec, args }) => new Call(node, client, spec, args, 'transaction').run() ?? null,
  )
}

function discard({ client }: Call): Reply {
  if (!client.transaction) return err('DISCARD without MULTI')
  client.transaction = undefined
  return OK
}
