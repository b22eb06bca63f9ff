import { summariseCommand } from '../resp/format.ts'
import type { Command } from '../resp/reply.ts'
import { headOf, type Script } from '../scenario/script/script.ts'
import type { Topology } from '../scenario/topology.ts'
import { dialsStranger } from './script-addresses.ts'

export const FORBIDDEN = ['acl', 'debug', 'failover', 'module', 'shutdown']
export const HELLO_CHANNEL = '__sentinel__:hello'
const FORBIDDEN_OF_SENTINEL = /^sentinel (monitor|simulate-failure|config set)( |$)/
const HAS_SUBCOMMANDS = /^(config|cluster|sentinel)$/
const SCRIPTING = /^((eval(sha)?|fcall)(_ro)?|script|function)$/
// After these, a connection no longer carries one RESP2 reply for each command.
const CHANGES_PROTOCOL = /^(monitor|sync|psync|replconf)( |$)|^(hello 3|script debug)$/

/** Settings that govern data, memory and timing. None names a file, an address, a user or a module. */
const HARMLESS_SETTING = new RegExp(
  `^(${[
    '(maxmemory|lfu|lazyfree|slowlog|latency|hash-max|list|set-max|zset-max|stream-node|hll|repl|active|min)-[a-z-]+',
    '(replica|slave)-(priority|read-only|serve-stale-data|lazy-flush|ignore-maxmemory)',
    'maxmemory|notify-keyspace-events|databases|hz|dynamic-hz|activerehashing|activedefrag|timeout|tcp-keepalive',
    'proto-max-bulk-len|client-(query|output)-buffer-limit|lua-time-limit|busy-reply-threshold|maxclients',
    'save|appendonly|appendfsync|rdbcompression|rdbchecksum|stop-writes-on-bgsave-error|(auto-)?aof-[a-z-]+',
    'no-appendfsync-on-rewrite|tracking-table-max-keys|sanitize-dump-payload|acllog-max-len',
    'cluster-(node-timeout|require-full-coverage|migration-barrier|(allow|replica|slave)-[a-z-]+)',
  ].join('|')})$`,
)
/** Of the settings that a running server lets change, those that reach outside it or lock its clients out. */
const OUTWARD_SETTING =
  /^(dir|bind.*|port|tls-.*|unixsocket.*|.*file(name)?|.*dirname|.*announce.*|master.*|requirepass|protected-mode|enable-.*|oom-score.*|cluster-.*|syslog-.*|shutdown-.*|watchdog-period|replicaof|slaveof)$/
const HARMLESS_SENTINEL_OPTION = /^(down-after-milliseconds|failover-timeout|parallel-syncs|quorum)$/i

export function commandsOf({ steps }: Script): { readonly line: number; readonly command: Command }[] {
  return steps.filter((step) => 'command' in step)
}

/** Of the commands that make a server dial an address, those that Redis lets Lua call. */
export function isDialAllowedInLua(command: Command): boolean {
  return headOf(command) === 'migrate' || headOf(command, 2) === 'cluster meet'
}

/** The names among a command's pairs of name and value. Redis reads a name up to its first zero byte. */
function namesFrom(command: Command, first: number): string[] {
  return command.slice(first).flatMap((word, at) => (at % 2 === 0 ? [word.split('\0')[0]!] : []))
}

/** An ACL cannot tell one setting from another. Lua can call neither CONFIG nor SENTINEL, so the lines show them all. */
function outwardSettingOf(command: Command): string | undefined {
  const isOutward = (name: string): boolean => OUTWARD_SETTING.test(name) && !HARMLESS_SETTING.test(name)
  if (headOf(command, 2) === 'config set')
    return namesFrom(command, 2).find((name) => isOutward(name.toLowerCase()))
  if (headOf(command, 2) !== 'sentinel set') return undefined
  return namesFrom(command, 3).find((name) => !HARMLESS_SENTINEL_OPTION.test(name))
}

function outwardPartOf(command: Command, topology: Topology): string | undefined {
  const head = headOf(command)
  const nameWords = headOf(command, 2) === 'sentinel config' ? 3 : HAS_SUBCOMMANDS.test(head) ? 2 : 1
  const name = headOf(command, nameWords).toUpperCase()
  if (name.includes('\0')) return 'a command with a zero byte in its name'
  if (FORBIDDEN.includes(head) || FORBIDDEN_OF_SENTINEL.test(headOf(command, 3))) return name
  if (dialsStranger(command, topology))
    return `${name} to anything but a node of the run (written as in "${topology.nodes[0]!.name} 6379")`
  if (topology.sentinels && head === 'publish' && command[1]?.startsWith(HELLO_CHANNEL))
    return `PUBLISH ${HELLO_CHANNEL}`
  const setting = outwardSettingOf(command)
  return setting === undefined ? undefined : `${name} ${summariseCommand([setting])}`
}

/** Why a script is not sent to real Redis, if it is not. */
export function scriptRefusal(script: Script, topology: Topology): string | undefined {
  const outward = (line: number, what: string): string =>
    `Line ${line}: ${what} is refused on real Redis, since it could reach outside the run.`
  for (const { line, name } of script.config)
    if (!HARMLESS_SETTING.test(name)) return outward(line, `@config ${name}`)
  const commands = commandsOf(script)
  for (const { line, command } of commands) {
    const what = outwardPartOf(command, topology)
    if (what) return outward(line, what)
    if (CHANGES_PROTOCOL.test(headOf(command, 2)))
      return `Line ${line}: ${summariseCommand(command)} is refused on real Redis, since it changes the protocol.`
  }
  const dial = commands.find(({ command }) => isDialAllowedInLua(command))
  const lua = commands.find(({ command }) => SCRIPTING.test(headOf(command)))
  return dial && lua && outward(lua.line, `Lua in a script with MIGRATE or CLUSTER MEET (line ${dial.line})`)
}
