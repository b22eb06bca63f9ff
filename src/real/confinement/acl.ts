import { createHash } from 'node:crypto'
import type { Confinement } from '../../scenario/plan.ts'
import { MASTER_NAME, type NodeSpec, type Topology } from '../../scenario/topology.ts'
import {
  DIALLING_COMMANDS,
  LUA_COMMANDS,
  NODE_COMMANDS,
  REPLICA_COMMANDS,
  SENTINEL_COMMANDS,
} from './allow-lists.ts'
import { commandsOf, HELLO_CHANNEL, isDialAllowedInLua } from './vetting.ts'

const SENTINEL_USER = 'sentinel'

/** An ACL has no "all but": these patterns match each channel that leaves this name at some byte. */
function channelsOtherThan(name: string): string[] {
  return name
    .split('')
    .flatMap((letter, at) => [`&${name.slice(0, at)}`, `&${name.slice(0, at)}[^${letter}]*`])
}

/** The ACL users of a server. Sentinels dial whatever address they hear in a hello, so only they may publish one. */
function users(
  commands: readonly string[],
  sentinelPassword: string | undefined,
  requirepass = '',
): string[] {
  // This line overrides `requirepass`. As a hash, the password cannot be taken for a rule.
  const login = requirepass ? `#${createHash('sha256').update(requirepass).digest('hex')}` : 'nopass'
  const script = `user default on ${login} ~* &* -@all ${commands.map((name) => `+${name}`).join(' ')}`
  if (sentinelPassword === undefined) return [script]
  return [
    `${script} -publish (+publish ${channelsOtherThan(HELLO_CHANNEL).join(' ')})`,
    `user ${SENTINEL_USER} on >${sentinelPassword} ~* &* +@all`,
  ]
}

/**
 * Start-up lines by which Redis itself holds a script's clients, and their Lua, inside the run. An ACL cannot tell
 * Lua from a line whose address has been checked, so a script gets either Lua or the commands that dial.
 */
export function nodeConfinement(
  script: Confinement,
  node: NodeSpec,
  { sentinels }: Topology,
  password: string,
  extra: readonly string[],
): string[] {
  const dials = commandsOf(script).some(({ command }) => isDialAllowedInLua(command))
  const commands = [...NODE_COMMANDS, ...REPLICA_COMMANDS, ...(dials ? DIALLING_COMMANDS : LUA_COMMANDS)]
  return [
    'enable-protected-configs no',
    'enable-debug-command no',
    'enable-module-command no',
    ...users([...commands, ...extra], sentinels && password, node.config?.requirepass),
  ]
}

export function sentinelConfinement(password: string, extra: readonly string[]): string[] {
  return [
    ...users([...SENTINEL_COMMANDS, ...extra], password),
    'sentinel deny-scripts-reconfig yes',
    `sentinel sentinel-user ${SENTINEL_USER}`,
    `sentinel sentinel-pass ${password}`,
    `sentinel auth-user ${MASTER_NAME} ${SENTINEL_USER}`,
    `sentinel auth-pass ${MASTER_NAME} ${password}`,
  ]
}
