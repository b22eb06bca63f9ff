import { summariseReply } from '../../resp/format.ts'
import { isArray, NIL_ARRAY, OK, type Command, type Reply } from '../../resp/reply.ts'
import { DATA_PORT, HELLO_CHANNEL } from './config.ts'
import { castVote, NOBODY } from './election.ts'
import { hearHello } from './hello.ts'
import type { Watch } from './watch.ts'

interface Handler {
  /** The least and most words, the command's name included. */
  readonly words: readonly [number, number]
  readonly run: (watch: Watch, command: Command) => Reply
}

const HANDLERS = new Map<string, Handler>([
  ['ping', { words: [1, 2], run: (_, [, echo]) => echo ?? { status: 'PONG' } }],
  ['publish', { words: [3, 3], run: publish }],
  ['client|setname', { words: [3, 3], run: () => OK }],
  ['sentinel|get-master-addr-by-name', { words: [3, 3], run: masterAddress }],
  ['sentinel|is-master-down-by-addr', { words: [6, 6], run: opinionAndVote }],
])

const SUBCOMMANDS = new Map(
  Object.entries({
    client:
      'caching getname getredir help id info kill list no-evict pause reply setname tracking trackinginfo ' +
      'unblock unpause',
    sentinel:
      'ckquorum config debug failover flushconfig get-master-addr-by-name help info-cache is-master-down-by-addr ' +
      'master masters monitor myid pending-scripts remove replicas reset sentinels set simulate-failure slaves',
  }).map(([name, subcommands]) => [name, subcommands.split(' ')]),
)
const NOT_MODELLED =
  'acl auth command hello info psubscribe punsubscribe quit role shutdown subscribe unsubscribe'.split(' ')
const QUOTED_BYTES = 128

export function execute(watch: Watch, command: Command): Reply {
  const [first = '', second] = command
  let name = first.toLowerCase()
  const subcommands = SUBCOMMANDS.get(name)
  if (subcommands) {
    if (second === undefined) return wrongArity(name)
    if (!subcommands.includes(second.toLowerCase()))
      return {
        error: `ERR unknown subcommand '${second.slice(0, QUOTED_BYTES)}'. Try ${name.toUpperCase()} HELP.`,
      }
    name += `|${second.toLowerCase()}`
  }
  const handler = HANDLERS.get(name)
  if (handler) {
    const [least, most] = handler.words
    return command.length < least || command.length > most ? wrongArity(name) : handler.run(watch, command)
  }
  if (!subcommands && !NOT_MODELLED.includes(name)) return unknownCommand(command)
  return { error: `ERR '${name}' is not modelled on a Sentinel` }
}

function wrongArity(name: string): Reply {
  return { error: `ERR wrong number of arguments for '${name}' command` }
}

function unknownCommand([name = '', ...rest]: Command): Reply {
  let quoted = ''
  for (const word of rest) {
    if (quoted.length < QUOTED_BYTES) quoted += `'${word.slice(0, QUOTED_BYTES - quoted.length)}' `
  }
  return {
    error: `ERR unknown command '${name.slice(0, QUOTED_BYTES)}', with args beginning with: ${quoted}`,
  }
}

function publish(watch: Watch, [, channel, hello]: Command): Reply {
  if (channel !== HELLO_CHANNEL)
    return { error: 'ERR Only HELLO messages are accepted by Sentinel instances.' }
  hearHello(watch, hello!)
  return 1
}

function masterAddress(watch: Watch, [, , masterName]: Command): Reply {
  return masterName === watch.config.masterName ? [watch.announcedMaster, DATA_PORT] : NIL_ARRAY
}

function opinionAndVote(watch: Watch, [, , host, port, epoch, candidateId]: Command): Reply {
  if (![port, epoch].every((word) => /^(0|-?[1-9]\d*)$/.test(word!)))
    return { error: 'ERR value is not an integer or out of range' }
  if (host !== watch.master.name || port !== DATA_PORT) return [0, NOBODY, 0]
  const isDown = watch.master.isDown && watch.tiltedAtMs === undefined
  const vote = candidateId === NOBODY ? undefined : castVote(watch, candidateId!, Number(epoch))
  return [isDown ? 1 : 0, vote?.candidateId ?? NOBODY, vote?.epoch ?? 0]
}

/** A reply as the trace shows it. An opinion and a vote are put in words, with a host name for the id. */
export function describeReply(watch: Watch, reply: Reply): string {
  if (!isArray(reply) || typeof reply[0] !== 'number') return summariseReply(reply)
  const [isDown, candidateId, epoch] = reply as readonly [number, string, number]
  const vote = candidateId === NOBODY ? '' : `, voted for ${watch.nameOf(candidateId)} in epoch ${epoch}`
  return `${isDown ? 'down' : 'not down'}${vote}`
}
