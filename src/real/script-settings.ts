import type { Command } from '../resp/reply.ts'
import { headOf } from '../scenario/script/script.ts'
import { RUNNING_SETTINGS, SENTINEL_OPTIONS, SETTINGS } from './allowed.ts'

/** No server has a setting of this name. */
const VETO = 'not-on-the-list-of-faultline'
const SETTABLE = new Set([...SETTINGS, ...RUNNING_SETTINGS])
/** Of the settings that are off the list, those that Redis 7.0 would set. These are refused before a server starts. */
const KNOWN_OUTWARD =
  /^(dir|bind.*|port|tls-.*|unixsocket.*|.*file(name)?|.*dirname|.*announce.*|master.*|requirepass|protected-mode|enable-.*|oom-score.*|cluster-.*|syslog-.*|shutdown-.*|watchdog-period|replicaof|slaveof|.*key-(load|save)-delay|aof-disable-auto-gc|ignore-warnings|proc-title-template)$/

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
