import type { Details } from '../trace/events.ts'
import { sentinelId } from './config.ts'

const EVENT_LINE = /^\d+:X \d+ \w+ \d+ [\d:.]+ [-.*#] ([+-][a-z][a-z-]+)(?: (.*))?$/
const INSTANCE_TYPES = ['master', 'slave', 'sentinel']

/** The event that a line of a Sentinel's log announces, if it is one. `ports` has each server's proxy port. */
export function parseSentinelEvent(
  line: string,
  ports: ReadonlyMap<string, number>,
): Details['log'] | undefined {
  const [, name, rest = ''] = EVENT_LINE.exec(line) ?? []
  if (name === undefined) return undefined
  const words = rest.split(' ')
  // Most events go on "<type> <name> <ip> <port>". A switch has "<name> <old ip> <old port> <new ip> <new port>".
  const port =
    name === '+switch-master' ? words[4] : INSTANCE_TYPES.includes(words[0]!) ? words[3] : undefined
  const about = [...ports.keys()].find((server) =>
    name === '+vote-for-leader' ? sentinelId(server) === words[0] : String(ports.get(server)) === port,
  )
  return about === undefined ? { name } : { name, about }
}
