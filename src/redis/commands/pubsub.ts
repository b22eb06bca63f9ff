import type { Bytes } from '../../resp/bytes.ts'
import type { Reply } from '../../resp/reply.ts'
import { NO_EVENT } from '../../trace/events.ts'
import type { Call } from '../call.ts'
import type { CommandSpec } from './spec.ts'

const DELIVERY_US = 0.2

const flags = ['noscript', 'while-subscribed'] as const

export const PUBSUB_COMMANDS: readonly CommandSpec[] = [
  { name: 'subscribe', arity: -2, flags, run: (call) => change(call, 'subscribe', call.args.slice(1)) },
  { name: 'unsubscribe', arity: -1, flags, run: unsubscribe },
  { name: 'publish', arity: 3, flags: [], run: publish },
]

/** Each channel gets a reply of its own. */
function change({ client, node }: Call, verb: 'subscribe' | 'unsubscribe', channels: Bytes[]): Reply {
  const [first, ...later] = channels.map((channel) => {
    node.pubSub[verb](client, channel)
    return [verb, channel, client.channels.size]
  })
  for (const reply of later) client.laterReplies.push(reply)
  return first ?? [verb, null, 0]
}

function unsubscribe(call: Call): Reply {
  return change(call, 'unsubscribe', call.args.length > 1 ? call.args.slice(1) : [...call.client.channels])
}

function publish(call: Call): Reply {
  const receivers = call.node.pubSub.publish(call.arg(1), call.arg(2), call.client.request !== NO_EVENT)
  call.spend(receivers * DELIVERY_US)
  call.propagateAs(call.args)
  return receivers
}
