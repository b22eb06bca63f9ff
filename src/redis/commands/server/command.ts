import type { Bytes } from '../../../resp/bytes.ts'
import {
  isError,
  mapReply,
  setReply,
  type Command,
  type ErrorReply,
  type Reply,
} from '../../../resp/reply.ts'
import { keyword } from '../../arguments.ts'
import { err, isNotModelled, notModelled, SYNTAX } from '../../errors.ts'
import { matchesGlob } from '../../glob.ts'
import { ANY_TIME, hasArity, helpCommand, keysOf, REDIS_FLAGS, type CommandSpec } from '../spec.ts'

/** The table of commands. These commands are part of it, so they read it only when they run. */
export interface Table {
  specs(): readonly CommandSpec[]
  find(args: Command): CommandSpec | ErrorReply
}

type Declaration = Omit<CommandSpec, 'run'>

const MODELLED_ONLY = 'Has only the commands that are modelled.'
const DECLARATIONS_ONLY = `${MODELLED_ONLY} ACL categories, tips and key specifications are empty.`

export function commandCommands(table: Table): CommandSpec[] {
  const flags = ANY_TIME
  const describe = (names: Command): Reply => {
    const all = declarations(table)
    return choose(all, names).map((found) => (found ? infoOf(all, found) : null))
  }
  return [
    { name: 'command', arity: -1, flags, differs: DECLARATIONS_ONLY, run: () => describe([]) },
    {
      name: 'command|info',
      arity: -2,
      flags,
      differs: DECLARATIONS_ONLY,
      run: ({ args }) => describe(args.slice(2)),
    },
    {
      name: 'command|count',
      arity: 2,
      flags,
      differs: MODELLED_ONLY,
      run: () => choose(declarations(table), []).length,
    },
    { name: 'command|list', arity: -2, flags, differs: MODELLED_ONLY, run: ({ args }) => list(table, args) },
    {
      name: 'command|docs',
      arity: -2,
      flags,
      differs: 'Has the names of the modelled commands and subcommands, and no text.',
      run({ args }) {
        const all = declarations(table)
        return mapReply(choose(all, args.slice(2)).flatMap((found) => (found ? docsOf(all, found) : [])))
      },
    },
    { name: 'command|getkeys', arity: -4, flags, run: ({ args }) => getKeys(table, args.slice(2)) },
    helpCommand('command', [
      '(no subcommand)',
      'COUNT',
      'LIST',
      'INFO [<command-name> ...]',
      'DOCS [<command-name> ...]',
      'GETKEYS <full-command>',
    ]),
  ]
}

/** The table's commands, and the containers that it only implies. */
function declarations(table: Table): Map<string, Declaration> {
  const all = new Map<string, Declaration>(table.specs().map((spec) => [spec.name, spec]))
  for (const spec of table.specs()) {
    const name = spec.name.split('|')[0]!
    if (!all.has(name)) all.set(name, { name, arity: -2, flags: [] })
  }
  return all
}

/** No names mean every command but the subcommands. */
function choose(all: Map<string, Declaration>, names: Command): (Declaration | undefined)[] {
  if (names.length > 0) return names.map((name) => all.get(name.toLowerCase()))
  return [...all.values()].filter(({ name }) => !name.includes('|'))
}

function subcommandsOf(all: Map<string, Declaration>, container: string): Declaration[] {
  const prefix = `${container}|`
  return [...all.values()].filter(({ name }) => name.startsWith(prefix))
}

function infoOf(all: Map<string, Declaration>, { name, arity, flags, keys }: Declaration): Reply {
  const shown = [
    ...REDIS_FLAGS.filter((flag) => flags.includes(flag)),
    ...(keys?.find ? ['movablekeys'] : []),
  ]
  const keyRange = keys?.first ? [keys.first, keys.last, keys.step ?? 1] : [0, 0, 0]
  const subcommands = subcommandsOf(all, name).map((each) => infoOf(all, each))
  const none = setReply([])
  const flagSet = setReply(shown.map((status) => ({ status })))
  return [name, arity, flagSet, ...keyRange, none, none, none, subcommands.length > 0 ? subcommands : none]
}

function docsOf(all: Map<string, Declaration>, { name }: Declaration): Reply[] {
  const subcommands = subcommandsOf(all, name).flatMap((each) => docsOf(all, each))
  // redis-cli's `help` expects these three to be there.
  const blank = ['summary', '', 'since', '', 'group', '']
  return [name, mapReply(subcommands.length > 0 ? [...blank, 'subcommands', mapReply(subcommands)] : blank)]
}

function list(table: Table, args: Command): Reply {
  const names: Bytes[] = [...declarations(table).keys()]
  if (args.length === 2) return names
  if (args.length !== 5 || keyword(args[2]!) !== 'filterby') return SYNTAX
  const filter = keyword(args[3]!)
  if (filter === 'pattern') return names.filter((name) => matchesGlob(args[4]!.toLowerCase(), name))
  if (filter === 'aclcat') return notModelled('COMMAND LIST FILTERBY ACLCAT')
  return filter === 'module' ? [] : SYNTAX
}

function getKeys(table: Table, command: Command): Reply {
  const spec = table.find(command)
  if (isError(spec)) return isNotModelled(spec) ? spec : err('Invalid command specified')
  // A shard channel stands where a key would, so that a cluster can route it.
  if (!spec.keys || spec.flags.includes('pubsub')) return err('The command has no key arguments')
  if (!hasArity(spec, command)) return err('Invalid number of arguments specified for command')
  const keys = keysOf(spec, command)
  const isValid = keys.length > 0 || spec.flags.includes('no_mandatory_keys')
  return isValid ? keys : err('Invalid arguments specified for command')
}
