import type { Command, ErrorReply } from '../../resp/reply.ts'
import { notModelled, unknownCommand, unknownSubcommand, wrongArity } from '../errors.ts'
import { HASH_FAMILY } from './hashes/index.ts'
import { KEY_FAMILY } from './keys/index.ts'
import { LIST_FAMILY } from './lists/index.ts'
import { serverCommands } from './server/index.ts'
import { SET_FAMILY } from './sets/index.ts'
import { SORTED_SET_FAMILY } from './sorted-sets/index.ts'
import { STRING_FAMILY } from './strings/index.ts'
import { PUBSUB_COMMANDS } from './pubsub.ts'
import { REDIS_COMMANDS, REDIS_SUBCOMMANDS } from './redis-names.ts'
import { REPLICATION_COMMANDS } from './replication.ts'
import { SCAN_COMMANDS } from './scan.ts'
import { scriptingCommands } from './scripting.ts'
import type { CommandSpec, TableEntry } from './spec.ts'
import { TRANSACTION_COMMANDS } from './transactions.ts'

type Families<Spec> = Readonly<Record<string, readonly Spec[]>>

/** The families that `full-table.ts` fills keep their places, since COMMAND lists them in this order. */
const COMMON: Families<CommandSpec> = {
  strings: STRING_FAMILY,
  keys: [...KEY_FAMILY, ...SCAN_COMMANDS],
  lists: LIST_FAMILY,
  sets: SET_FAMILY,
  hashes: HASH_FAMILY,
  'sorted-sets': SORTED_SET_FAMILY,
  geo: [],
  streams: [],
  hyperloglog: [],
  server: serverCommands({ specs: allCommands, find: findCommand }),
  transactions: TRANSACTION_COMMANDS,
  pubsub: PUBSUB_COMMANDS,
  scripting: scriptingCommands(findCommand),
  replication: REPLICATION_COMMANDS,
}

const families: Record<string, TableEntry[]> = {}
const SUBCOMMANDS = new Map<string, TableEntry>()
const TOP_LEVEL = new Map<string, TableEntry>()
let count = 0
addCommands(COMMON)

/** Returns the whole table. */
export function addCommands(added: Families<CommandSpec>): Families<TableEntry> {
  for (const [family, specs] of Object.entries(added)) (families[family] ??= []).push(...specs.map(enter))
  return families
}

/** Copies it into an object of one shape, which the engine reads much faster than the many they are written in. */
function enter({ name, arity, flags, keys, differs, run }: CommandSpec): TableEntry {
  const entry = {
    name,
    arity,
    flags,
    keys,
    differs,
    run,
    index: count++,
    isReadOnly: flags.includes('readonly'),
    mayGrow: flags.includes('denyoom'),
    isPubSub: flags.includes('pubsub'),
  }
  if (name.includes('|') || REDIS_SUBCOMMANDS.has(name)) SUBCOMMANDS.set(name, entry)
  // Under both usual spellings, so that most lookups need no change of case.
  else TOP_LEVEL.set(name, entry).set(name.toUpperCase(), entry)
  return entry
}

/** An answer from part of the table could be wrong, so the run fails instead. */
function requireFullTable(name: string): void {
  if (families.geo!.length === 0) throw new Error(`A plan that sends ${name} must set usesRareCommands.`)
}

function allCommands(): TableEntry[] {
  requireFullTable('COMMAND')
  return Object.values(families).flat()
}

function refuse(name: string): ErrorReply {
  requireFullTable(name)
  return notModelled(name)
}

/** The command or subcommand that `args` names, or the error for there being none. */
export function findCommand(args: Command): TableEntry | ErrorReply {
  return TOP_LEVEL.get(args[0]!) ?? findByLowerCase(args[0]!.toLowerCase(), args)
}

function findByLowerCase(name: string, args: Command): TableEntry | ErrorReply {
  const second = args[1]
  const subcommands = REDIS_SUBCOMMANDS.get(name)
  if (subcommands && second !== undefined) {
    const subcommand = second.toLowerCase()
    if (!subcommands.has(subcommand)) return unknownSubcommand(name, second)
    return SUBCOMMANDS.get(`${name}|${subcommand}`) ?? refuse(`${name} ${subcommand}`.toUpperCase())
  }
  const spec = TOP_LEVEL.get(name) ?? (subcommands && SUBCOMMANDS.get(name))
  if (spec) return spec
  if (REDIS_COMMANDS.has(name)) return refuse(name.toUpperCase())
  return subcommands ? wrongArity(name) : unknownCommand(args)
}
