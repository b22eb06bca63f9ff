import { RARE_FAMILIES } from '#rare-families'
import type { Command, ErrorReply } from '../../resp/reply.ts'
import { notModelled, unknownCommand, unknownSubcommand, wrongArity } from '../errors.ts'
import { HASH_FAMILY } from './hashes.ts'
import { KEY_FAMILY } from './keys/keys.ts'
import { LIST_FAMILY } from './lists/lists.ts'
import { serverCommands } from './server/server.ts'
import { SET_FAMILY } from './sets.ts'
import { SORTED_SET_FAMILY } from './sorted-sets/sorted-sets.ts'
import { STRING_FAMILY } from './strings/strings.ts'
import { PUBSUB_COMMANDS } from './pubsub.ts'
import { REDIS_COMMANDS, REDIS_SUBCOMMANDS } from './redis-names.ts'
import { REPLICATION_COMMANDS } from './replication.ts'
import { SCAN_COMMANDS } from './scan.ts'
import { scriptingCommands } from './scripting.ts'
import type { CommandSpec, TableEntry } from './spec.ts'
import { TRANSACTION_COMMANDS } from './transactions.ts'

type Families<Spec> = Readonly<Record<string, readonly Spec[]>>

/** COMMAND lists them in this order. `rare-families.ts` has the rest. */
const SPECS: Families<CommandSpec> = {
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

const SUBCOMMANDS = new Map<string, TableEntry>()
const TOP_LEVEL = new Map<string, TableEntry>()
let count = 0

/** Every command that is modelled, by family. */
export const FAMILIES: Readonly<Record<string, TableEntry[]>> = Object.fromEntries(
  Object.entries(SPECS).map(([family, specs]) => [family, specs.map(enter)]),
)
let isWhole = false
if (RARE_FAMILIES) complete(RARE_FAMILIES)

/** Thrown through the whole run, since a node cannot wait for a command to load. */
export class CommandsNotLoaded extends Error {
  override readonly message = 'A rare command reached a node before `loadAllCommands` was called.'
}

function complete(rare: Families<CommandSpec>): void {
  if (isWhole) return
  for (const [family, specs] of Object.entries(rare)) FAMILIES[family]!.push(...specs.map(enter))
  isWhole = true
}

/** Only a browser starts without them all. */
export async function loadAllCommands(): Promise<void> {
  complete((await import('./rare-families.ts')).RARE_FAMILIES)
}

export function allCommands(): TableEntry[] {
  if (!isWhole) throw new CommandsNotLoaded()
  return Object.values(FAMILIES).flat()
}

function unmodelled(name: string): ErrorReply {
  if (!isWhole) throw new CommandsNotLoaded()
  return notModelled(name.toUpperCase())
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
    return SUBCOMMANDS.get(`${name}|${subcommand}`) ?? unmodelled(`${name} ${subcommand}`)
  }
  const spec = TOP_LEVEL.get(name) ?? (subcommands && SUBCOMMANDS.get(name))
  if (spec) return spec
  if (REDIS_COMMANDS.has(name)) return unmodelled(name)
  return subcommands ? wrongArity(name) : unknownCommand(args)
}
