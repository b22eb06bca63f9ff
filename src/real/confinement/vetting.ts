import { summariseCommand } from '../../resp/format.ts'
import { LUA_DENIED } from '../../resp/limits.ts'
import type { Command } from '../../resp/reply.ts'
import type { Confinement, Plan } from '../../scenario/plan.ts'
import { headOf } from '../../scenario/script/script.ts'
import { cause } from '../../scenario/text/cause.ts'
import type { Wording } from '../../scenario/text/wording.ts'
import type { Topology } from '../../scenario/topology.ts'
import { PASSWORD_SETTINGS, RUNNING_SETTINGS, SENTINEL_OPTIONS, SETTINGS } from './allow-lists.ts'
import type { Addresses } from '../processes/config.ts'
import { LOOPBACK } from '../network/loopback.ts'

// A script writes an address as the model has it: the node's name, and Redis's usual ports.
const DATA_PORT = '6379'
const BUS_PORT = '16379'

function isMeet(command: Command): boolean {
  return headOf(command, 2) === 'cluster meet'
}

/** Where the address stands, in a command that makes a server dial one. */
function dialledAt(command: Command): number | undefined {
  const at = isMeet(command) ? 2 : /^(migrate|replicaof|slaveof)$/.test(headOf(command)) ? 1 : Infinity
  return at + 1 >= command.length || /^(replicaof|slaveof) no one$/.test(headOf(command, 3)) ? undefined : at
}

function ownNodeAt(command: Command, at: number, { nodes }: Topology): string | undefined {
  const [host, port, busPort = BUS_PORT] = command.slice(at, at + (isMeet(command) ? 3 : 2))
  return port === DATA_PORT && busPort === BUS_PORT
    ? nodes.find(({ name }) => name === host)?.name
    : undefined
}

function dialsStranger(command: Command, topology: Topology): boolean {
  const at = dialledAt(command)
  return at !== undefined && ownNodeAt(command, at, topology) === undefined
}

/** A script's command as real Redis must get it, with a node's proxy in place of its name. */
export function withRealAddress(command: Command, topology: Topology, addresses: Addresses): Command {
  if (dialsStranger(command, topology)) throw new Error(`${headOf(command)} names no node of this run`)
  const at = headOf(command, 2) === 'sentinel is-master-down-by-addr' ? 2 : dialledAt(command)
  const node = at && ownNodeAt(command, at, topology)
  if (!node) return command
  const address = [LOOPBACK, String(addresses.proxyPort(node))]
  const busPort = isMeet(command) ? addresses.busPort(node) : undefined
  // Left to itself, Redis would look for the bus 10,000 ports further on.
  if (busPort !== undefined) address.push(String(busPort))
  return [...command.slice(0, at), ...address, ...command.slice(at + address.length)]
}

/** No server has a setting of this name. */
const VETO = 'not-on-the-list-of-faultline'
const SETTABLE = new Set([...SETTINGS, ...RUNNING_SETTINGS, ...PASSWORD_SETTINGS])
/** Of the settings that are off the list, those that Redis 7.0 would set. These are refused before a server starts. */
const KNOWN_OUTWARD =
  /^(dir|bind.*|port|tls-.*|unixsocket.*|.*file(name)?|.*dirname|.*announce.*|master.*|protected-mode|enable-.*|oom-score.*|cluster-.*|syslog-.*|shutdown-.*|watchdog-period|replicaof|slaveof|.*key-(load|save)-delay|aof-disable-auto-gc|ignore-warnings|proc-title-template)$/

/** The names among a command's pairs of name and value. Redis reads a name up to its first zero byte. */
function namesFrom(command: Command, first: number): string[] {
  return command.slice(first).flatMap((word, at) => (at % 2 === 0 ? [word.split('\0')[0]!] : []))
}

function unlistedSettingsOf(command: Command): string[] {
  if (headOf(command, 2) !== 'config set') return []
  return namesFrom(command, 2).filter((name) => !SETTABLE.has(name.toLowerCase()))
}

/** An ACL cannot tell one setting from another. Lua can call neither CONFIG nor SENTINEL, so the lines show them all. */
export function refusedSettingOf(command: Command): string | undefined {
  if (headOf(command, 2) === 'sentinel set')
    return namesFrom(command, 3).find((name) => !SENTINEL_OPTIONS.includes(name.toLowerCase()))
  return unlistedSettingsOf(command).find((name) => KNOWN_OUTWARD.test(name.toLowerCase()))
}

/**
 * Any other name that is off the list may be a typing mistake, or a newer server's setting. Redis sets all of a
 * command's pairs or none, and reports the first bad name. So with a last pair that is sure to be bad, a mistake
 * still gets its own error, and nothing is ever set.
 */
export function withUnlistedVetoed(command: Command): Command {
  const hasPair = command.length >= 4
  return hasPair && unlistedSettingsOf(command).length > 0 ? [...command, VETO, ''] : command
}

// Redis's ACL would deny most of these too, but a refusal by name is clearer. A forged RESTORE can corrupt its memory.
const FORBIDDEN = ['acl', 'debug', 'failover', 'module', 'restore', 'restore-asking', 'shutdown']
export const HELLO_CHANNEL = '__sentinel__:hello'
const FORBIDDEN_OF_SENTINEL = /^sentinel (monitor|simulate-failure|config set)( |$)/
const HAS_SUBCOMMANDS = /^(config|cluster|sentinel)$/
const SCRIPTING = /^((eval(sha)?|fcall)(_ro)?|script|function)$/
// After these, a connection no longer carries one reply for each command.
const CHANGES_PROTOCOL = /^(monitor|sync|psync|replconf)( |$)|^script debug$/

export function commandsOf({ steps }: Confinement): { readonly line: number; readonly command: Command }[] {
  return steps.filter((step) => 'command' in step)
}

/** Of the commands that make a server dial an address, those that Redis lets Lua call. */
export function isDialAllowedInLua(command: Command): boolean {
  return headOf(command) === 'migrate' || headOf(command, 2) === 'cluster meet'
}

function outwardPartOf(command: Command, topology: Topology): Wording | string | undefined {
  const head = headOf(command)
  const nameWords = headOf(command, 2) === 'sentinel config' ? 3 : HAS_SUBCOMMANDS.test(head) ? 2 : 1
  const name = headOf(command, nameWords).toUpperCase()
  if (name.includes('\0')) return cause('zero-byte')
  if (FORBIDDEN.includes(head) || FORBIDDEN_OF_SENTINEL.test(headOf(command, 3))) return name
  if (dialsStranger(command, topology))
    return cause('dials-stranger', { name, node: topology.nodes[0]!.name })
  if (topology.sentinels && head === 'publish' && command[1]?.startsWith(HELLO_CHANNEL))
    return `PUBLISH ${HELLO_CHANNEL}`
  const setting = refusedSettingOf(command)
  return setting === undefined ? undefined : `${name} ${summariseCommand([setting])}`
}

/** Why a command of a user's own code, which is not known in advance, is not sent to real Redis, if it is not. */
export function commandRefusal(command: Command, topology: Topology): Wording | undefined {
  const [unlisted] = unlistedSettingsOf(command)
  const isBarred =
    unlisted !== undefined || isDialAllowedInLua(command) || CHANGES_PROTOCOL.test(headOf(command, 2))
  const what = outwardPartOf(command, topology) ?? (isBarred ? summariseCommand(command) : undefined)
  return what === undefined ? undefined : cause('code-vetoed', { what })
}

/** The same, for what the server's own ACL has denied. */
export function denialOf(command: Command, error: string): Wording | undefined {
  const isDenied = error.startsWith('NOPERM') || LUA_DENIED.test(error)
  return isDenied ? cause('code-vetoed', { what: summariseCommand(command) }) : undefined
}

/** A run that follows one of a user's settings is not compared with servers that lack it. */
export function settingsRefusal({ userSettings = [], processes, topology }: Plan): Wording | undefined {
  const allowed = [...SETTINGS, ...SENTINEL_OPTIONS.map((option) => `sentinel ${option}`)]
  const names = new Set(userSettings.map(({ name }) => name).filter((name) => !allowed.includes(name)))
  // A user's file gives its topology settings too.
  for (const name of processes ? topology.nodes.flatMap(({ config = {} }) => Object.keys(config)) : [])
    if (![...SETTINGS, ...PASSWORD_SETTINGS].includes(name.toLowerCase())) names.add(name)
  return names.size > 0 ? cause('unlisted-settings', { names: [...names].join(', ') }) : undefined
}

/** Why a script is not sent to real Redis, if it is not. */
export function scriptRefusal(script: Confinement, topology: Topology): Wording | undefined {
  const outward = (line: number, what: Wording | string): Wording =>
    cause('reaches-outside', { line: String(line), what })
  for (const { line, name } of script.config)
    if (!SETTINGS.includes(name) && !PASSWORD_SETTINGS.includes(name)) return outward(line, `@config ${name}`)
  const commands = commandsOf(script)
  for (const { line, command } of commands) {
    const what = outwardPartOf(command, topology)
    if (what) return outward(line, what)
    if (topology.nodes.length > 1 && /^client tracking .* redirect /.test(headOf(command, Infinity)))
      return cause('names-client-id', { line: String(line) })
    if (CHANGES_PROTOCOL.test(headOf(command, 2)))
      return cause('changes-protocol', { line: String(line), command: summariseCommand(command) })
  }
  const dial = commands.find(({ command }) => isDialAllowedInLua(command))
  const lua = commands.find(({ command }) => SCRIPTING.test(headOf(command)))
  return dial && lua && outward(lua.line, cause('lua-with-dial', { line: String(dial.line) }))
}
