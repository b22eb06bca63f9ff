import type { Bytes } from '../../../resp/bytes.ts'
import type { Command } from '../../../resp/reply.ts'
import type { Call } from '../../call.ts'
import type { KeyEvent } from '../../keyspace/notifications.ts'
import type { Consumer, ConsumerGroup, Pending } from '../../values/stream-group.ts'
import { formatId } from '../../values/stream-id.ts'

/** Shows a change in the trace and the memory count. WATCH and blocked clients do not see changes to groups. */
export function measure(call: Call, key: Bytes): void {
  call.node.keyspace.measure(call.db, key, call.db.items.get(key))
}

/** As `call.changed`, but unseen by WATCH and blocked clients. */
export function changedQuietly(call: Call, key: Bytes, event?: KeyEvent): void {
  if (event) call.notify(key, event)
  call.propagateAs(call.args)
  measure(call, key)
}

/** Finds or creates a consumer, which has now been seen. */
export function activeConsumer(call: Call, key: Bytes, group: ConsumerGroup, name: Bytes): Consumer {
  const nowMs = call.node.host.unixMs
  let consumer = group.consumers.get(name)
  if (consumer) consumer.seenAtMs = nowMs
  else {
    consumer = group.addConsumer(name, nowMs)
    call.notify(key, 'xgroup-createconsumer')
    call.countChanges(1)
  }
  return consumer
}

/** Reading and claiming depend on the clock, so replicas are sent their outcome, piece by piece. */
export function propagate(call: Call, command: Command): void {
  call.node.effects.add(call.db.index, command)
}

export function propagateClaim(
  call: Call,
  key: Bytes,
  group: ConsumerGroup,
  pending: Pending,
  id = formatId(pending.id),
): void {
  const { consumer, deliveredAtMs, deliveries } = pending
  const delivery = ['TIME', String(deliveredAtMs), 'RETRYCOUNT', String(deliveries)]
  const options = ['FORCE', 'JUSTID', 'LASTID', formatId(group.lastId)]
  propagate(call, ['XCLAIM', key, group.id, consumer.id, '0', id, ...delivery, ...options])
}

export function propagatePosition(call: Call, key: Bytes, { id, lastId, entriesRead }: ConsumerGroup): void {
  propagate(call, ['XGROUP', 'SETID', key, id, formatId(lastId), 'ENTRIESREAD', String(entriesRead)])
}
