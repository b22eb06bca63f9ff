import type { Bytes } from '../../resp/bytes.ts'
import type { Protocol } from '../../resp/protocol.ts'
import { fieldsReply, isArray, pushReply, type Command, type Reply } from '../../resp/reply.ts'
import type { Socket } from '../../sim/socket.ts'
import { gistOfReply, type Gist } from '../../trace/gist.ts'
import { gistOfTalk } from '../../trace/talk.ts'
import { keyword } from '../arguments.ts'
import { auth, mustLogIn, NO_AUTH } from '../auth.ts'
import { setName } from '../commands/server/client.ts'
import { greet } from '../commands/server/connection.ts'
import { VERSION } from '../commands/server/info.ts'
import { CommandFailure, err, notModelled, unknownCommand, unknownSubcommand, wrongArity } from '../errors.ts'
import { HELLO_CHANNEL, sendPush } from '../pubsub.ts'
import { NOBODY } from './election.ts'
import { hearHello, namesStrangers } from './hello.ts'
import { report } from './reports.ts'
import { SENTINEL_SUBCOMMANDS } from './subcommands.ts'
import type { Watch } from './watch.ts'

/** A client's connection, as a Sentinel sees it. */
export class SentinelClient {
  readonly id: number
  readonly socket: Socket
  name: Bytes | undefined
  isAuthenticated = true
  protocol: Protocol = 2
  readonly channels = new Set<Bytes>()
  readonly patterns = new Set<Bytes>()
  readonly shardChannels = new Set<Bytes>()
  /** Further replies to the running command, which follow the one that it returns. */
  laterReplies: Reply[] = []

  constructor(id: number, socket: Socket) {
    this.id = id
    this.socket = socket
  }

  get subscriptions(): number {
    return this.channels.size + this.patterns.size
  }

  /** In RESP2, where a message looks like a reply, a subscriber may do little else. */
  get onlyListens(): boolean {
    return this.protocol === 2 && this.subscriptions > 0
  }

  push(items: readonly Reply[], isTraced: boolean): void {
    sendPush(this, items, isTraced)
  }
}

export interface SentinelHandler {
  /** The number of words, as COMMAND INFO gives it: negative for "at least". */
  readonly arity: number
  readonly run: (watch: Watch, command: Command, session: SentinelClient) => Reply
}

const HANDLERS = new Map<string, SentinelHandler>(
  Object.entries({
    ...SENTINEL_SUBCOMMANDS,
    ping: { arity: -1, run: ping },
    auth: {
      arity: -2,
      run: (watch, command, session) => auth(session, watch.config.requirepass ?? '', command),
    },
    hello: { arity: -1, run: hello },
    info: { arity: -1, run: (watch, command) => report(watch, command.slice(1)) },
    role: { arity: 1, run: (watch) => ['sentinel', [watch.config.masterName]] },
    publish: { arity: 3, run: publish },
    subscribe: subscription('subscribe', 'channels'),
    psubscribe: subscription('subscribe', 'patterns'),
    unsubscribe: subscription('unsubscribe', 'channels'),
    punsubscribe: subscription('unsubscribe', 'patterns'),
    'client|id': { arity: 2, run: (_, __, session) => session.id },
    'client|getname': { arity: 2, run: (_, __, session) => session.name ?? null },
    'client|setname': { arity: 3, run: (_, [, , name], session) => setName(session, name!) },
  } satisfies Record<string, SentinelHandler>),
)

const CONTAINERS = ['client', 'sentinel']
/** What a real Sentinel has besides. */
const NOT_MODELLED = new Set([
  ...'acl command shutdown'.split(' '),
  ...'caching getredir help info kill list no-evict pause reply tracking trackinginfo unblock unpause'
    .split(' ')
    .map((name) => `client|${name}`),
  ...'config debug flushconfig help info-cache monitor pending-scripts remove simulate-failure'
    .split(' ')
    .map((name) => `sentinel|${name}`),
])
const WHILE_SUBSCRIBED = /^(?:ping|p?(?:un)?subscribe)$/

export function execute(watch: Watch, command: Command, session: SentinelClient): Reply {
  const [first = '', second] = command
  const container = CONTAINERS.find((each) => each === keyword(first))
  if (container && second === undefined) return wrongArity(container)
  const name = container ? `${container}|${keyword(second!)}` : keyword(first)
  if (first.includes('|')) return unknownCommand(command)
  if (NOT_MODELLED.has(name)) return notModelled(`'${name}' on a Sentinel`)
  const handler = HANDLERS.get(name)
  if (!handler) return container ? unknownSubcommand(container, second!) : unknownCommand(command)
  const { arity, run } = handler
  if (arity > 0 ? command.length !== arity : command.length < -arity) return wrongArity(name)
  if (mustLogIn(session, watch.config.requirepass ?? '') && name !== 'auth' && name !== 'hello')
    return NO_AUTH
  if (session.onlyListens && !WHILE_SUBSCRIBED.test(name)) {
    const allowed = '(P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / RESET'
    return err(`Can't execute '${name}': only ${allowed} are allowed in this context`)
  }
  try {
    return run(watch, command, session)
  } catch (error) {
    if (error instanceof CommandFailure) return error.reply
    throw error
  }
}

function ping(_: Watch, [, echo, extra]: Command, session: SentinelClient): Reply {
  if (extra !== undefined) return wrongArity('ping')
  return session.onlyListens ? ['pong', echo ?? ''] : (echo ?? { status: 'PONG' })
}

function hello(watch: Watch, command: Command, session: SentinelClient): Reply {
  greet(session, command, watch.config.requirepass ?? '')
  const { protocol, id } = session
  return fieldsReply({
    server: 'redis',
    version: VERSION,
    proto: protocol,
    id,
    mode: 'sentinel',
    modules: [],
  })
}

function publish(watch: Watch, [, channel, message]: Command): Reply {
  if (channel !== HELLO_CHANNEL) return err('Only HELLO messages are accepted by Sentinel instances.')
  // A real Sentinel would dial the address, so a script with such a hello must never be staged.
  if (namesStrangers(watch, message!)) return notModelled('A hello from outside the topology')
  hearHello(watch, message!)
  return 1
}

/** Each name gets a reply of its own. */
function subscription(verb: 'subscribe' | 'unsubscribe', kind: 'channels' | 'patterns'): SentinelHandler {
  const run: SentinelHandler['run'] = (watch, [commandName, ...given], session) => {
    const title = keyword(commandName!)
    const [first, ...later] = (given.length > 0 ? given : [...session[kind]]).map((name) => {
      watch.pubSub[verb](session, kind, name)
      return pushReply([title, name, session.subscriptions])
    })
    session.laterReplies = later
    return first ?? pushReply([title, null, session.subscriptions])
  }
  return { arity: verb === 'subscribe' ? -2 : -1, run }
}

/** A reply as the trace shows it. An opinion and a vote are put in words, with a host name for the id. */
export function describeReply(watch: Watch, reply: Reply): Gist {
  if (!isArray(reply) || typeof reply[0] !== 'number') return gistOfReply(reply)
  const [isDown, candidateId, epoch] = reply as readonly [number, string, number]
  const vote = candidateId === NOBODY ? [] : [watch.nameOf(candidateId), epoch]
  return gistOfTalk(isDown ? 'DOWN' : 'NOT-DOWN', vote)
}
