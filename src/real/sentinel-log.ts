import type { Details } from '../trace/events.ts'

const EVENT_LINE = /^\d+:X \d+ \w+ \d+ [\d:.]+ [-.*#] ([+-][a-z][a-z-]+)(?: (.*))?$/
const INSTANCE_TYPES = ['master', 'slave', 'sentinel']

/** The event that a line of a Sentinel's log announces, if it is one. `names` has ports and ids. */
export function parseSentinelEvent(
  line: string,
  names: ReadonlyMap<string, string>,
): Details['log'] | undefined {
  const [, name, rest = ''] = EVENT_LINE.exec(line) ?? []
  if (name === undefined) return undefined
  const words = rest.split(' ')
  // Most events go on "<type> <name> <ip> <port>". A switch has "<name> <old ip> <old port> <new ip> <new port>".
  const port =
    name === '+switch-master' ? words[4] : INSTANCE_TYPES.includes(words[0]!) ? words[3] : undefined
  const about = names.get((name === '+vote-for-leader' ? words[0] : port) ?? '')
  return about === undefined ? { name } : { name, about }
}
