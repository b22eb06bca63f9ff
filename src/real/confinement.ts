import type { Script } from '../scenario/script/script.ts'
import { MASTER_NAME, type Topology } from '../scenario/topology.ts'
import { commandsOf, FORBIDDEN, HELLO_CHANNEL, isDialAllowedInLua } from './script-refusal.ts'

const SENTINEL_USER = 'sentinel'
const EVERYTHING = '~* &* +@all'

/** An ACL has no "all but": these patterns match each channel that leaves this name at some byte. */
function channelsOtherThan(name: string): string[] {
  return name
    .split('')
    .flatMap((letter, at) => [`&${name.slice(0, at)}`, `&${name.slice(0, at)}[^${letter}]*`])
}

/**
 * Start-up lines by which Redis itself holds a script's clients, and their Lua, inside the run. An ACL cannot tell
 * Lua from a line whose address has been checked, so a script gets either Lua or the commands that dial.
 */
export function nodeConfinement(script: Script, { sentinels }: Topology, password: string): string[] {
  const dials = commandsOf(script).some(({ command }) => isDialAllowedInLua(command))
  const denied = [...FORBIDDEN, ...(dials ? ['@scripting'] : ['migrate', 'cluster|meet'])]
  const rules = [EVERYTHING, ...denied.map((name) => `-${name}`)]
  // Sentinels dial whatever address they hear in a hello, so only they may publish one.
  if (sentinels) rules.push('-publish', `(+publish ${channelsOtherThan(HELLO_CHANNEL).join(' ')})`)
  return [
    'enable-protected-configs no',
    'enable-debug-command no',
    'enable-module-command no',
    `user default on nopass ${rules.join(' ')}`,
    ...(sentinels ? [`user ${SENTINEL_USER} on >${password} ${EVERYTHING}`] : []),
  ]
}

/** A Sentinel runs no Lua, so a script's lines show all that it is asked. This is the second line of defence. */
export function sentinelConfinement(password: string): string[] {
  return [
    `user default on nopass ${EVERYTHING} -acl -shutdown -sentinel|monitor -sentinel|simulate-failure`,
    'sentinel deny-scripts-reconfig yes',
    `sentinel auth-user ${MASTER_NAME} ${SENTINEL_USER}`,
    `sentinel auth-pass ${MASTER_NAME} ${password}`,
  ]
}
