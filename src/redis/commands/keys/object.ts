import type { Reply } from '../../../resp/reply.ts'
import { err } from '../../errors.ts'
import type { Item } from '../../keyspace/database.ts'
import { frequency, idleSeconds, usesFrequency } from '../../memory/access.ts'
import { isShared } from '../../memory/usage.ts'
import type { RedisNode } from '../../node.ts'
import { helpCommand } from '../help.ts'
import type { CommandSpec } from '../spec.ts'

const SWITCHING =
  'Please note that when switching between policies at runtime LRU and LFU data will take some time to adjust.'
const NO_IDLE_TIME = err(`An LFU maxmemory policy is selected, idle time not tracked. ${SWITCHING}`)
const NO_FREQUENCY = err(
  `An LFU maxmemory policy is not selected, access frequency not tracked. ${SWITCHING}`,
)

/** The count of an object that is never freed. */
const SHARED_REFCOUNT = 2 ** 31 - 1
const OWN_RECORD =
  'Each key has its own record of use. In Redis, keys that share a small integer share that too.'

export const OBJECT_COMMANDS: readonly CommandSpec[] = [
  inspection('encoding', (_, { value }) => value.encoding),
  {
    ...inspection('refcount', (node, { value }) => (isShared(node, value) ? SHARED_REFCOUNT : 1)),
    differs: 'Leaves out the reference that a running transaction holds to a value that it has set.',
  },
  {
    ...inspection('idletime', (node, item) => (usesFrequency(node) ? NO_IDLE_TIME : idleSeconds(node, item))),
    differs: OWN_RECORD,
  },
  {
    ...inspection('freq', (node, item) => (usesFrequency(node) ? frequency(node, item) : NO_FREQUENCY)),
    differs: OWN_RECORD,
  },
  helpCommand('object', ['ENCODING <key>', 'FREQ <key>', 'IDLETIME <key>', 'REFCOUNT <key>']),
]

/** The look counts as a hit or a miss, but is no use of the key and sends no `keymiss`. */
function inspection(name: string, answer: (node: RedisNode, item: Item) => Reply): CommandSpec {
  return {
    name: `object|${name}`,
    arity: 3,
    flags: ['readonly'],
    keys: { first: 2, last: 2 },
    run(call) {
      const item = call.live(call.arg(2))
      call.node.stats[item ? 'keyspaceHits' : 'keyspaceMisses']++
      return item ? answer(call.node, item) : null
    },
  }
}
