import type { Bytes } from '../../resp/bytes.ts'
import { pushReply, type Reply } from '../../resp/reply.ts'
import { NO_EVENT } from '../../trace/events.ts'
import type { Call } from '../call.ts'
import { err, untilNul } from '../errors.ts'
import { matchesGlob } from '../glob.ts'
import type { SubscriptionKind } from '../pubsub.ts'
import { ALL_ARE_KEYS, FIRST_IS_KEY, helpCommand, type CommandSpec } from './spec.ts'

const DELIVERY_US = 0.2
const SHARD_IN_TRANSACTION = err("SSUBSCRIBE isn't allowed for a DENY BLOCKING client")

const asks = ['pubsub', 'loading', 'stale'] as const
const listens = [...asks, 'noscript', 'while-subscribed'] as const
const sends = [...asks, 'fast', 'may-replicate'] as const

function subscriptionCommands(prefix: string, kind: SubscriptionKind): CommandSpec[] {
  const shared = { flags: listens, keys: kind === 'shardChannels' ? ALL_ARE_KEYS : undefined }
  return [
    { name: `${prefix}subscribe`, arity: -2, ...shared, run: (call) => subscribe(call, kind) },
    { name: `${prefix}unsubscribe`, arity: -1, ...shared, run: (call) => unsubscribe(call, kind) },
  ]
}

export const PUBSUB_COMMANDS: readonly CommandSpec[] = [
  ...subscriptionCommands('', 'channels'),
  ...subscriptionCommands('p', 'patterns'),
  ...subscriptionCommands('s', 'shardChannels'),
  { name: 'publish', arity: 3, flags: sends, run: (call) => publish(call, 'publish') },
  {
    name: 'spublish',
    arity: 3,
    flags: sends,
    keys: FIRST_IS_KEY,
    run: (call) => publish(call, 'publishToShard'),
  },
  { name: 'pubsub|channels', arity: -2, flags: asks, run: (call) => list(call, 'channels') },
  { name: 'pubsub|shardchannels', arity: -2, flags: asks, run: (call) => list(call, 'shardChannels') },
  { name: 'pubsub|numsub', arity: -2, flags: asks, run: (call) => count(call, 'channels') },
  { name: 'pubsub|shardnumsub', arity: -2, flags: asks, run: (call) => count(call, 'shardChannels') },
  { name: 'pubsub|numpat', arity: 2, flags: asks, run: ({ node }) => node.pubSub.patterns.size },
  helpCommand('pubsub', [
    'CHANNELS [<pattern>]',
    'NUMPAT',
    'NUMSUB [<channel> ...]',
    'SHARDCHANNELS [<pattern>]',
    'SHARDNUMSUB [<shardchannel> ...]',
  ]),
]

/** Each name gets a reply of its own. */
function change(
  call: Call,
  verb: 'subscribe' | 'unsubscribe',
  kind: SubscriptionKind,
  names: Bytes[],
): Reply {
  const { client, node, spec } = call
  const total = (): number =>
    kind === 'shardChannels' ? client.shardChannels.size : client.channels.size + client.patterns.size
  const [first, ...later] = names.map((name) => {
    node.pubSub[verb](client, kind, name)
    return pushReply([spec.name, name, total()])
  })
  for (const reply of later) client.laterReplies.push(reply)
  return first ?? pushReply([spec.name, null, total()])
}

function subscribe(call: Call, kind: SubscriptionKind): Reply {
  if (kind === 'shardChannels' && call.origin !== 'client') return SHARD_IN_TRANSACTION
  return change(call, 'subscribe', kind, call.args.slice(1))
}

function unsubscribe(call: Call, kind: SubscriptionKind): Reply {
  return change(call, 'unsubscribe', kind, call.args.length > 1 ? call.args.slice(1) : [...call.client[kind]])
}

function publish(call: Call, how: 'publish' | 'publishToShard'): Reply {
  const isTraced = call.client.request !== NO_EVENT
  const receivers = call.node.pubSub[how](call.arg(1), call.arg(2), isTraced)
  call.spend(receivers * DELIVERY_US)
  const { cluster } = call.node
  if (cluster) cluster.publish(call.arg(1), call.arg(2), how === 'publishToShard', isTraced)
  else call.propagateAs(call.args)
  return receivers
}

function list({ args, node }: Call, kind: SubscriptionKind): Reply {
  const [, subcommand = '', pattern] = args
  if (args.length > 3) {
    return err(
      `unknown subcommand or wrong number of arguments for '${untilNul(subcommand)}'. Try PUBSUB HELP.`,
    )
  }
  return [...node.pubSub[kind].keys()].filter((name) => pattern === undefined || matchesGlob(pattern, name))
}

function count({ args, node }: Call, kind: SubscriptionKind): Reply {
  return args.slice(2).flatMap((name) => [name, node.pubSub[kind].get(name)?.size ?? 0])
}
