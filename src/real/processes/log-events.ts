import type { Condition, Details } from '../../trace/events.ts'

// A forked child's lines have a C for its role.
const NODE_LINE = /^\d+:[MS] \d+ \w+ \d+ [\d:.]+ [-.*#] (.*)$/
const ASKS_FOR_SYNC = /^Replica \S+:(\d+) asks for synchronization$/

/** Each event, the line that announces it, and whom it is about. Without that, a line's capture names a port or an id. */
const ANNOUNCEMENTS: readonly [name: string, line: RegExp, about?: 'itself' | 'asker'][] = [
  [
    'full-sync',
    /^(?:Full resync requested|Partial resynchronization not accepted|Unable to partial resync)/,
    'asker',
  ],
  ['partial-sync', /^Partial resynchronization request from \S+ accepted/, 'asker'],
  ['loaded-from-disk', /^DB loaded from (?:disk|append only file):/],
  ['output-buffer-limit', /^Client id=.* for overcoming of output buffer limits\.$/],
  ['query-buffer-limit', /^Closing client that reached max query buffer length/],
  ['rdb-saved', /^(?:Background saving terminated with success|DB saved on disk)/],
  ['save-failed', /^(?:Background saving error|Write error (?:while )?saving DB)/],
  ['cluster-fail', /^(?:Marking node|FAIL message received from .* about) (\w{40})/],
  ['cluster-promoted', /^(?:Failover election won|Taking over the (?:master|primary))/, 'itself'],
  ['cluster-down', /^Cluster state changed: fail/],
  ['cluster-ok', /^Cluster state changed: ok/],
]

/** Reads one node's log, line by line, and gives the event that a line announces. `names` has ports and ids. */
export function nodeLogReader(
  node: string,
  names: ReadonlyMap<string, string>,
): (line: string) => Details['log'] | undefined {
  // A master's refusal of a partial sync does not always say whose it was.
  let asker: string | undefined
  return (line) => {
    const text = NODE_LINE.exec(line)?.[1] ?? ''
    const askerPort = ASKS_FOR_SYNC.exec(text)?.[1]
    if (askerPort) asker = names.get(askerPort)
    for (const [name, pattern, whom] of ANNOUNCEMENTS) {
      const found = pattern.exec(text)
      if (!found) continue
      const about = whom ? { itself: node, asker }[whom] : names.get(found[1] ?? '')
      return about === undefined ? { name } : { name, about }
    }
    return undefined
  }
}

/** The lines at which a node enters a condition, or leaves it. A script that ends by itself logs nothing. */
const CONDITION_LINES: readonly [name: Condition, holds: boolean, line: RegExp][] = [
  ['busy', true, /^Slow script detected/],
  ['busy', false, /^Lua script killed by user/],
  [
    'misconf',
    false,
    /^(?:Background saving terminated with success|DB saved on disk|AOF write error looks solved)/,
  ],
  ['loading', true, /^(?:Loading RDB produced by|\w+ <-> REPLICA sync: Loading DB in memory)/],
  ['loading', false, /^(?:Ready to accept connections|\w+ <-> REPLICA sync: Finished|Failed trying to load)/],
]

export function parseCondition(line: string): [name: Condition, holds: boolean] | undefined {
  const text = NODE_LINE.exec(line)?.[1] ?? ''
  const found = CONDITION_LINES.find(([, , pattern]) => pattern.test(text))
  return found && [found[0], found[1]]
}

const SENTINEL_LINE = /^\d+:X \d+ \w+ \d+ [\d:.]+ [-.*#] ([+-][a-z][a-z-]+)(?: (.*))?$/
const INSTANCE_TYPES = ['master', 'slave', 'sentinel']

/** The event that a line of a Sentinel's log announces, if it is one. `names` has ports and ids. */
export function parseSentinelEvent(
  line: string,
  names: ReadonlyMap<string, string>,
): Details['log'] | undefined {
  const [, name, rest = ''] = SENTINEL_LINE.exec(line) ?? []
  if (name === undefined) return undefined
  const words = rest.split(' ')
  // Most events go on "<type> <name> <ip> <port>". A switch has "<name> <old ip> <old port> <new ip> <new port>".
  const port =
    name === '+switch-master' ? words[4] : INSTANCE_TYPES.includes(words[0]!) ? words[3] : undefined
  const about = names.get((name === '+vote-for-leader' ? words[0] : port) ?? '')
  return about === undefined ? { name } : { name, about }
}
