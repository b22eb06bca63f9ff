import { isError, type Command, type ErrorReply } from '../../resp/reply.ts'
import { slotOf } from '../../resp/slot.ts'
import type { Client } from '../client.ts'
import { keysOf, type CommandSpec } from '../commands/spec.ts'
import { err } from '../errors.ts'
import { readShebang } from '../lua/scripts.ts'
import { formatAddress } from '../addresses.ts'
import type { Cluster } from './cluster.ts'
import type { Member } from './member.ts'

const UNSERVED: ErrorReply = { error: 'CLUSTERDOWN Hash slot not served' }
const DOWN: ErrorReply = { error: 'CLUSTERDOWN The cluster is down' }
const DOWN_TO_WRITES: ErrorReply = { error: 'CLUSTERDOWN The cluster is down and only accepts read commands' }
const CROSS_SLOT: ErrorReply = { error: "CROSSSLOT Keys in request don't hash to the same slot" }
const TRY_AGAIN: ErrorReply = { error: 'TRYAGAIN Multiple keys request during rehashing of slot' }
const SCRIPT_DOWN = err('Script attempted to execute a command while the cluster is down')
const SCRIPT_DOWN_TO_WRITES = err(
  'Script attempted to execute a write command while the cluster is down and readonly',
)
const SCRIPT_NOT_LOCAL = err('Script attempted to access a non local key in a cluster node')
const SCRIPT_CROSS_SLOT = err('Script attempted to access keys that do not hash to the same slot')

function redirect(cluster: Cluster, kind: 'MOVED' | 'ASK', slot: number, to: Member): ErrorReply {
  return { error: `${kind} ${slot} ${formatAddress(cluster.addressOf(to))}` }
}

/** A script counts as a write only if it has a `#!` line, and that does not say `no-writes`. */
function isWrite({ node }: Cluster, { name, flags }: CommandSpec, args: Command): boolean {
  if (!name.startsWith('eval')) return flags.includes('write')
  const script = args[1]!
  const declared = name.startsWith('evalsha')
    ? node.scripts.find(script.toLowerCase())?.flags
    : readShebang(script)
  return declared !== undefined && !isError(declared) && !declared.includes('no-writes')
}

/** `getNodeByQuery`: the slot if this node serves the command, undefined if it has no keys, or else the refusal. */
function locate(
  cluster: Cluster,
  client: Client,
  spec: CommandSpec,
  args: Command,
): number | ErrorReply | undefined {
  const { availability, node, view } = cluster
  const { myself } = view
  const commands = spec.name === 'exec' ? (client.transaction?.queued ?? []) : [{ spec, args }]
  const keys = commands.flatMap((each) => keysOf(each.spec, each.args))
  const [first] = keys
  if (first === undefined) return undefined
  const slot = slotOf(first)
  const owner = view.ownerOf(slot)
  if (!owner) return UNSERVED
  if (keys.some((key) => key !== first && slotOf(key) !== slot)) return CROSS_SLOT

  const isChannel = spec.flags.includes('pubsub')
  const writes = (): boolean => commands.some((each) => isWrite(cluster, each.spec, each.args))
  if (!availability.isOk) {
    if (!node.config[isChannel ? 'cluster-allow-pubsubshard-when-down' : 'cluster-allow-reads-when-down'])
      return DOWN
    if (writes()) return DOWN_TO_WRITES
  }

  const target = owner === myself ? view.migrating.get(slot) : undefined
  if (target || view.importing.has(slot)) {
    if (spec.name === 'migrate') return slot
    const isMissing = (key: string): boolean => {
      const item = client.db.items.get(key)
      return !item || node.keyspace.isDead(item)
    }
    const missing = isChannel ? 0 : keys.filter(isMissing).length
    if (target && missing > 0)
      return missing < keys.length ? TRY_AGAIN : redirect(cluster, 'ASK', slot, target)
    if (!target && (client.isAsking || spec.flags.includes('asking')))
      return missing > 0 && keys.some((key) => key !== first) ? TRY_AGAIN : slot
  }
  if (owner === myself) return slot
  const mayRead = owner === myself.master && (client.readsFromReplica || isChannel)
  return mayRead && !writes() ? slot : redirect(cluster, 'MOVED', slot, owner)
}

/** Why this node will not serve a client's command, if it will not. A replica obeys its master in everything. */
export function route(
  cluster: Cluster,
  client: Client,
  spec: CommandSpec,
  args: Command,
): ErrorReply | undefined {
  if (client.role === 'master') return undefined
  const found = locate(cluster, client, spec, args)
  if (typeof found === 'object') return found
  client.slot = found
  return undefined
}

/** A script cannot be redirected halfway, so a command of its own that belongs elsewhere just fails. */
export function routeInScript(
  cluster: Cluster,
  client: Client,
  spec: CommandSpec,
  args: Command,
  allowsCrossSlot: boolean,
): ErrorReply | undefined {
  const found = locate(cluster, client, spec, args)
  if (found === DOWN) return SCRIPT_DOWN
  if (found === DOWN_TO_WRITES) return SCRIPT_DOWN_TO_WRITES
  if (typeof found === 'object') return SCRIPT_NOT_LOCAL
  if (found === undefined || allowsCrossSlot) return undefined
  client.slot ??= found
  return client.slot === found ? undefined : SCRIPT_CROSS_SLOT
}

/** A client would otherwise wait for ever on a key that nobody can write here. */
export function redirectBlockedClients(cluster: Cluster): void {
  const { blocking } = cluster.node
  for (const [client, key] of blocking.waitingForKeys()) {
    const refusal = refuseWaiter(cluster, client, slotOf(key))
    if (refusal) blocking.release(client, refusal)
  }
}

function refuseWaiter(cluster: Cluster, client: Client, slot: number): ErrorReply | undefined {
  const { availability, view } = cluster
  if (!availability.isOk) return DOWN
  const owner = view.ownerOf(slot)
  if (owner === view.myself || view.importing.has(slot)) return undefined
  if (!owner) return UNSERVED
  const isReader = client.readsFromReplica && !client.lastCommand?.flags.includes('write')
  return isReader && owner === view.myself.master ? undefined : redirect(cluster, 'MOVED', slot, owner)
}
