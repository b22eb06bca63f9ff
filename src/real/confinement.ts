import { summariseCommand } from '../resp/format.ts'
import type { Command } from '../resp/reply.ts'
import { headOf, type Script } from '../scenario/script/script.ts'

const FORBIDDEN = ['acl', 'debug', 'failover', 'migrate', 'module', 'replicaof', 'shutdown', 'slaveof']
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
    'tracking-table-max-keys|sanitize-dump-payload|acllog-max-len',
  ].join('|')})$`,
)
/** Of the settings that a running server lets change, those that reach outside it or lock its clients out. */
const OUTWARD_SETTING =
  /^(dir|bind.*|port|tls-.*|unixsocket.*|.*file(name)?|.*dirname|.*announce.*|master.*|requirepass|protected-mode|enable-.*|oom-score.*|cluster-.*|syslog-.*|shutdown-.*|watchdog-period|replicaof|slaveof)$/

/** Start-up lines by which Redis itself holds a script's clients, and their Lua, inside the run. */
export const CONFINEMENT = [
  'enable-protected-configs no',
  'enable-debug-command no',
  'enable-module-command no',
  `user default on nopass ~* &* +@all ${FORBIDDEN.map((name) => `-${name}`).join(' ')}`,
]

/** An ACL cannot tell one setting from another. Lua cannot call CONFIG, so a script's lines show every CONFIG SET. */
function outwardPartOf(command: Command): string | undefined {
  if (FORBIDDEN.includes(headOf(command))) return headOf(command).toUpperCase()
  if (headOf(command, 2) !== 'config set') return undefined
  // Redis reads a name up to its first zero byte.
  const names = command.filter((_, at) => at >= 2 && at % 2 === 0).map((name) => name.split('\0')[0]!)
  const name = names.find((each) => OUTWARD_SETTING.test(each.toLowerCase()))
  return name && summariseCommand(['CONFIG', 'SET', name])
}

/** Why a script is not sent to real Redis, if it is not. */
export function scriptRefusal({ config, steps }: Script): string | undefined {
  const outward = (line: number, what: string): string =>
    `Line ${line}: ${what} is refused on real Redis, since it could reach outside the run.`
  for (const { line, name } of config)
    if (!HARMLESS_SETTING.test(name)) return outward(line, `@config ${name}`)
  for (const step of steps) {
    if (step.kind !== 'command') continue
    const { line, command } = step
    if (command.slice(0, headOf(command) === 'config' ? 2 : 1).some((word) => word.includes('\0')))
      return outward(line, 'a command with a zero byte in its name')
    const what = outwardPartOf(command)
    if (what) return outward(line, what)
    if (CHANGES_PROTOCOL.test(headOf(command, 2)))
      return `Line ${line}: ${summariseCommand(command)} is refused on real Redis, since it changes the protocol.`
  }
  return undefined
}
