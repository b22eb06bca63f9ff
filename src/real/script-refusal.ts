import { summariseCommand } from '../resp/format.ts'
import type { Command } from '../resp/reply.ts'
import { headOf, type Script } from '../scenario/script/script.ts'
import { cause } from '../scenario/text/cause.ts'
import type { Wording } from '../scenario/text/wording.ts'
import type { Topology } from '../scenario/topology.ts'
import { SETTINGS } from './allowed.ts'
import { dialsStranger } from './script-addresses.ts'
import { refusedSettingOf } from './script-settings.ts'

// Redis's ACL would deny most of these too, but a refusal by name is clearer. A forged RESTORE can corrupt its memory.
const FORBIDDEN = ['acl', 'debug', 'failover', 'module', 'restore', 'restore-asking', 'shutdown']
export const HELLO_CHANNEL = '__sentinel__:hello'
const FORBIDDEN_OF_SENTINEL = /^sentinel (monitor|simulate-failure|config set)( |$)/
const HAS_SUBCOMMANDS = /^(config|cluster|sentinel)$/
const SCRIPTING = /^((eval(sha)?|fcall)(_ro)?|script|function)$/
// After these, a connection no longer carries one RESP2 reply for each command.
const CHANGES_PROTOCOL = /^(monitor|sync|psync|replconf)( |$)|^(hello 3|script debug)$/

export function commandsOf({ steps }: Script): { readonly line: number; readonly command: Command }[] {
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

/** Why a script is not sent to real Redis, if it is not. */
export function scriptRefusal(script: Script, topology: Topology): Wording | undefined {
  const outward = (line: number, what: Wording | string): Wording =>
    cause('reaches-outside', { line: String(line), what })
  for (const { line, name } of script.config)
    if (!SETTINGS.includes(name)) return outward(line, `@config ${name}`)
  const commands = commandsOf(script)
  for (const { line, command } of commands) {
    const what = outwardPartOf(command, topology)
    if (what) return outward(line, what)
    if (CHANGES_PROTOCOL.test(headOf(command, 2)))
      return cause('changes-protocol', { line: String(line), command: summariseCommand(command) })
  }
  const dial = commands.find(({ command }) => isDialAllowedInLua(command))
  const lua = commands.find(({ command }) => SCRIPTING.test(headOf(command)))
  return dial && lua && outward(lua.line, cause('lua-with-dial', { line: String(dial.line) }))
}
