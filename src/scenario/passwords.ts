import type { Command } from '../resp/reply.ts'
import { headOf, type Script } from './script/script.ts'
import type { Topology } from './topology.ts'
import type { Wire, WireListener, World } from './world.ts'

/** The `requirepass` that a server starts with. Empty for none. */
export function passwordOf({ nodes, sentinels }: Topology, server: string): string {
  if (sentinels?.names.includes(server)) return sentinels.requirepass ?? ''
  return nodes.find(({ name }) => name === server)?.config?.requirepass ?? ''
}

/** Unless told otherwise, Sentinels are set up with the password of the master that they watch. */
export function authPassOf(topology: Topology): string {
  return topology.sentinels?.authPass ?? topology.nodes[0]?.config?.requirepass ?? ''
}

/** The values that a command gives to a setting, if it is a CONFIG SET. */
export function valuesSetBy(command: Command, setting: string): string[] {
  if (headOf(command, 2) !== 'config set') return []
  return command.filter((_, at) => at % 2 === 1 && command[at - 1]!.toLowerCase() === setting)
}

/** Every `requirepass` that a script's own lines give to a node. */
export function passwordsSetBy({ config, steps }: Pick<Script, 'config' | 'steps'>): string[] {
  return [
    ...config.flatMap(({ name, value }) => (name === 'requirepass' ? [value] : [])),
    ...steps.flatMap((step) => (step.kind === 'command' ? valuesSetBy(step.command, 'requirepass') : [])),
  ]
}

/** A script that sets a password or sends one is about logging in, so its clients send only what its lines say. */
export function logsInItself(script: Script): boolean {
  const sendsPassword = (command: Command): boolean =>
    headOf(command) === 'auth' || /^hello .* auth /.test(headOf(command, Infinity))
  return (
    passwordsSetBy(script).length > 0 ||
    script.steps.some((step) => step.kind === 'command' && sendsPassword(step.command))
  )
}

const REDACTED = '(redacted)'
const MAY_HOLD_PASSWORD = /^(auth|hello|migrate|config|sentinel|acl)$/i
const PASSWORD_SETTING = /^(requirepass|masterauth|auth-pass|sentinel-pass)$/i

/** A command as a trace may keep it, when the password is a user's own. */
export function withoutPasswords(command: Command): Command {
  if (!MAY_HOLD_PASSWORD.test(command[0]!)) return command
  const name = headOf(command)
  const follows = (at: number, word: string): boolean => command[at - 1]?.toLowerCase() === word
  const isSecret = (at: number): boolean => {
    if (name === 'auth') return at > (command.length === 3 ? 1 : 0)
    if (name === 'hello') return follows(at - 1, 'auth') || (follows(at, 'auth') && at === command.length - 1)
    if (name === 'migrate') return at > 6 && (follows(at, 'auth') || follows(at - 1, 'auth2'))
    if (name === 'acl') return at > 2 && follows(2, 'setuser')
    return headOf(command, 2) !== 'config get' && PASSWORD_SETTING.test(command[at - 1] ?? '')
  }
  return command.map((word, at) => (isSecret(at) ? REDACTED : word))
}

/** Tries each password in turn, since a wrong one undoes nothing. */
export function logIns(passwords: readonly string[]): Command[] {
  return [...new Set(passwords)].filter((each) => each !== '').map((each) => ['AUTH', each])
}

/** Connects as a client library with a password does: AUTH goes first, and neither it nor its reply is seen. */
export function connectWith(
  passwords: readonly string[],
  world: World,
  client: string,
  server: string,
  listener: WireListener,
): Wire {
  const commands = logIns(passwords)
  if (commands.length === 0) return world.connect(client, server, listener)
  let unheard = commands.length
  const wire = world.connect(client, server, {
    ...listener,
    onReply: (reply) => (unheard > 0 ? unheard-- : listener.onReply(reply)),
  })
  for (const command of commands) wire.send(command, undefined)
  return wire
}
