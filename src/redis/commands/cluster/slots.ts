import { OK, type Reply } from '../../../resp/reply.ts'
import type { SlotRange } from '../../../resp/slot.ts'
import { keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import type { Cluster } from '../../cluster/cluster.ts'
import type { Member } from '../../cluster/member.ts'
import { NO_SLOTS, slotsBetween } from '../../cluster/slots.ts'
import { err, fail, wrongArity } from '../../errors.ts'
import { memberWithId, slotNumber } from './arguments.ts'

const BAD_ACTION = err('Invalid CLUSTER SETSLOT action or number of arguments. Try CLUSTER HELP')
const STRANGER = "I don't know about node"

/** One at a time, since a fault in an early range is reported before a later one is read. */
function* rangesIn({ args, spec }: Call): Generator<SlotRange> {
  if (args.length % 2 === 1) fail(wrongArity(spec.name))
  for (let at = 2; at < args.length; at += 2) {
    const first = slotNumber(args[at]!)
    const last = slotNumber(args[at + 1]!)
    if (first > last) fail(err(`start slot number ${first} is greater than end slot number ${last}`))
    yield [first, last]
  }
}

/** ADDSLOTS, DELSLOTS and their RANGE forms. */
export function addOrDeleteSlots({ ownership, view }: Cluster, call: Call): Reply {
  const { name } = call.spec
  const isAdding = name.startsWith('cluster|add')
  const ranges = name.endsWith('range')
    ? rangesIn(call)
    : call.args.slice(2).map((argument): SlotRange => [slotNumber(argument), slotNumber(argument)])
  const named = new Set<number>()
  let slots = NO_SLOTS
  for (const [first, last] of ranges) {
    for (let slot = first; slot <= last; slot++) {
      const isOwned = view.ownerOf(slot) !== undefined
      if (isOwned === isAdding) return err(`Slot ${slot} is already ${isOwned ? 'busy' : 'unassigned'}`)
      if (named.has(slot)) return err(`Slot ${slot} specified multiple times`)
      named.add(slot)
    }
    slots |= slotsBetween(first, last)
  }
  for (const slot of named) view.importing.delete(slot)
  ownership.assign(slots, isAdding ? view.myself : undefined)
  return OK
}

export function setSlot(cluster: Cluster, call: Call): Reply {
  const { importing, migrating, myself } = cluster.view
  if (myself.master) return err('Please use SETSLOT only with masters.')
  const slot = slotNumber(call.arg(2))
  const action = keyword(call.arg(3))
  if (call.args.length !== (action === 'stable' ? 4 : 5)) return BAD_ACTION
  const namedMaster = (complaint?: string): Member => {
    const member = memberWithId(cluster, call.arg(4), complaint)
    return member.master ? fail(err('Target node is not a master')) : member
  }
  switch (action) {
    case 'migrating':
      if (!myself.owns(slot)) return err(`I'm not the owner of hash slot ${slot}`)
      migrating.set(slot, namedMaster(STRANGER))
      break
    case 'importing':
      if (myself.owns(slot)) return err(`I'm already the owner of hash slot ${slot}`)
      importing.set(slot, namedMaster(STRANGER))
      break
    case 'stable':
      migrating.delete(slot)
      importing.delete(slot)
      break
    case 'node':
      giveSlot(cluster, slot, namedMaster())
      break
    default:
      return BAD_ACTION
  }
  cluster.changed()
  return OK
}

function giveSlot({ bus, keys, node, ownership, view }: Cluster, slot: number, owner: Member): void {
  const { myself } = view
  const isLeaving = myself.owns(slot) && owner !== myself
  if (keys.count(slot) === 0) view.migrating.delete(slot)
  else if (isLeaving)
    fail(err(`Can't assign hashslot ${slot} to a different node while I still hold keys for this hash slot.`))
  ownership.assign(slotsBetween(slot), owner)
  if (isLeaving && !myself.hasSlots && node.config['cluster-allow-replica-migration']) ownership.follow(owner)
  if (owner === myself && view.importing.delete(slot)) {
    ownership.bumpEpoch()
    bus.announce(view.peers)
  }
}
