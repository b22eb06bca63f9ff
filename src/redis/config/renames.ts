import type { Bytes } from '../../resp/bytes.ts'
import type { Command, ErrorReply } from '../../resp/reply.ts'
import { REDIS_COMMANDS, REDIS_SUBCOMMANDS } from '../commands/redis-names.ts'
import { unknownCommand } from '../errors.ts'
import type { Invalid, Setting } from './kinds.ts'

/** The command that each changed name now stands for, or null for none. Names are in lower case. */
export type Renames = ReadonlyMap<Bytes, Bytes | null>

/** `pairs` is an old name and a new one, again and again, with one space between words. An empty new name disables. */
function readRenames(pairs: Bytes): Renames | Invalid {
  const words = pairs === '' ? [] : pairs.toLowerCase().split(' ')
  if (words.length % 2 !== 0) return { reason: 'wrong number of arguments' }
  const renames = new Map<Bytes, Bytes | null>()
  const commandOf = (name: Bytes): Bytes | null | undefined =>
    renames.has(name) || !(REDIS_COMMANDS.has(name) || REDIS_SUBCOMMANDS.has(name)) ? renames.get(name) : name
  for (let at = 0; at < words.length; at += 2) {
    const [from, to] = [words[at]!, words[at + 1]!]
    const command = commandOf(from)
    if (!command) return { reason: 'No such command in rename-command' }
    renames.set(from, null)
    if (commandOf(to)) return { reason: 'Target command name already exists' }
    if (to !== '') renames.set(to, command)
  }
  return renames
}

/** Each line adds to those before it. */
export const RENAMES: Setting<Renames> = {
  initial: '',
  access: 'file',
  normalise(given, current) {
    const pairs = current === '' ? given : `${current} ${given}`
    const renames = readRenames(pairs)
    return 'reason' in renames ? renames : pairs
  },
  read: (pairs) => readRenames(pairs) as Renames,
}

/** Looks a command up by the name that it has on this node. */
export function findRenamed<Found>(
  renames: Renames,
  args: Command,
  find: (args: Command) => Found,
): Found | ErrorReply {
  const command = renames.size === 0 ? undefined : renames.get(args[0]!.toLowerCase())
  if (command === undefined) return find(args)
  return command === null ? unknownCommand(args) : find([command, ...args.slice(1)])
}
