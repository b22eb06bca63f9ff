import type { Command, ErrorReply } from '../../resp/reply.ts'
import { notModelled, unknownCommand, unknownSubcommand, wrongArity } from '../errors.ts'
import { BITFIELD_COMMANDS } from './bitfield.ts'
import { BIT_COMMANDS } from './bits.ts'
import { CONNECTION_COMMANDS } from './connection.ts'
import { EXPIRE_COMMANDS } from './expire.ts'
import { INFO_COMMANDS } from './info.ts'
import { KEY_COMMANDS } from './keys.ts'
import { PUBSUB_COMMANDS } from './pubsub.ts'
import { REDIS_COMMANDS, REDIS_SUBCOMMANDS } from './redis-names.ts'
import { REPLICATION_COMMANDS } from './replication.ts'
import { scriptingCommands } from './scripting.ts'
import { SERVER_COMMANDS } from './server.ts'
import type { CommandSpec } from './spec.ts'
import { STRING_COMMANDS } from './strings.ts'
import { TRANSACTION_COMMANDS } from './transactions.ts'

/** Every command that is modelled: one line for each family. */
export const COMMANDS: readonly CommandSpec[] = [
  ...BIT_COMMANDS,
  ...BITFIELD_COMMANDS,
  ...CONNECTION_COMMANDS,
  ...EXPIRE_COMMANDS,
  ...INFO_COMMANDS,
  ...KEY_COMMANDS,
  ...PUBSUB_COMMANDS,
  ...REPLICATION_COMMANDS,
  ...scriptingCommands(findCommand),
  ...SERVER_COMMANDS,
  ...STRING_COMMANDS,
  ...TRANSACTION_COMMANDS,
]

const SUBCOMMANDS = new Map<string, CommandSpec>()
const TOP_LEVEL = new Map<string, CommandSpec>()
for (const spec of COMMANDS) {
  if (spec.name.includes('|')) SUBCOMMANDS.set(spec.name, spec)
  // Under both usual spellings, so that most lookups need no change of case.
  else TOP_LEVEL.set(spec.name, spec).set(spec.name.toUpperCase(), spec)
}

/** The command or subcommand that `args` names, or the error for there being none. */
export function findCommand(args: Command): CommandSpec | ErrorReply {
  return TOP_LEVEL.get(args[0]!) ?? findByLowerCase(args[0]!.toLowerCase(), args)
}

function findByLowerCase(name: string, args: Command): CommandSpec | ErrorReply {
  const second = args[1]
  const subcommands = REDIS_SUBCOMMANDS.get(name)
  if (subcommands && second !== undefined) {
    const subcommand = second.toLowerCase()
    if (!subcommands.has(subcommand)) return unknownSubcommand(name, second)
    return SUBCOMMANDS.get(`${name}|${subcommand}`) ?? notModelled(`${name} ${subcommand}`.toUpperCase())
  }
  const spec = TOP_LEVEL.get(name)
  if (spec) return spec
  if (REDIS_COMMANDS.has(name)) return notModelled(name.toUpperCase())
  return subcommands ? wrongArity(name) : unknownCommand(args)
}
