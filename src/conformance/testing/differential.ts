import { probe } from '../../validate/compare/probes.ts'
import { inspect } from 'node:util'
import { isArray, isError } from '../../resp/reply.ts'
import { realPops } from '../../validate/real-choices.ts'
import { ReplyMatcher } from '../../validate/compare/reply-matcher.ts'
import { findCommand } from '../../redis/commands/table.ts'
import { loadLua } from '../../redis/lua/load.ts'
import { realLongDoubleBits, startRealRedis } from './real-redis.ts'
import { startServers } from '../../redis/testing/servers.ts'

// Quick ticks, so that a blocked command's short timeout is seen soon. Every event but `keymiss` is compared.
const SHARED_CONFIG = { hz: '200', 'notify-keyspace-events': 'EAn' }
const PUSHES_END = ['PING', 'end']
const show = (value) => inspect(value, { depth: 6, breakLength: 140, maxStringLength: 2000 })

/**
 * A step is a command: an array of words, or a string to split at spaces. Before it may stand a client's name, as in
 * `B: GET k`. A last word `&` means not to wait for the reply, and the command `...` reads a further reply. A scan whose
 * last word is `...` goes on to its end, and its reply is all of its pages as one.
 */
function parseStep(step) {
  const words = typeof step === 'string' ? step.split(' ') : [...step]
  const client = words.length > 1 && /^[A-Z]:$/.test(words[0]) ? words.shift()[0] : 'A'
  const waits = words.at(-1) !== '&'
  const isWholeScan = words.length > 1 && words.at(-1) === '...'
  return { client, command: waits && !isWholeScan ? words : words.slice(0, -1), waits, isWholeScan }
}

async function scanOn(connection, command, [cursor, items]) {
  if (cursor === '0') return [cursor, items]
  const [next, page] = await connection.call(command.with(/^scan$/i.test(command[0]) ? 1 : 2, cursor))
  return scanOn(connection, command, [next, [...items, ...page]])
}

/** Plays steps on one server. Each exchange has the command that its reply answers, and the clock after it. */
async function play(steps, protocol, connect, nowMs) {
  const startMs = nowMs()
  const listener = await connect()
  await listener.call('PSUBSCRIBE __keyevent@*')
  const clients = new Map()
  const exchanges = []
  const visit = () => connect().then((visitor) => Promise.resolve(visitor.call('PING')).then(visitor.close))
  for (const { client, command, waits, isWholeScan } of steps) {
    if (!clients.has(client)) {
      clients.set(client, { connection: await connect(), unanswered: [] })
      if (protocol === 3) await clients.get(client).connection.call('HELLO 3')
    }
    const { connection, unanswered } = clients.get(client)
    // Redis 7.0's SORT fails on an `errno` that an earlier command left behind. Accepting a connection overwrites it.
    if (/^sort/i.test(command[0])) await visit()
    if (command[0] !== '...') {
      connection.send(command)
      unanswered.push(command)
    }
    if (waits) {
      const reply = await connection.read()
      const answered = unanswered.shift() ?? command
      const whole = isWholeScan && isArray(reply) ? await scanOn(connection, command, reply) : reply
      exchanges.push({ client, command: answered, reply: whole, atMs: nowMs() - startMs })
    } else await visit()
  }
  const events = []
  listener.send(PUSHES_END)
  for (
    let push = await listener.read();
    isArray(push) && push[0] === 'pmessage';
    push = await listener.read()
  ) {
    events.push(show(push.slice(2)))
  }
  for (const connection of [listener, ...[...clients.values()].map((each) => each.connection)])
    connection.close()
  return { exchanges, events }
}

/** A real server, and a way to send the same steps to it and to a new model. */
export async function startDifferential(given = {}) {
  const config = { ...SHARED_CONFIG, ...given }
  const lua = await loadLua()
  const longDoubleBits = await realLongDoubleBits()
  const real = await startRealRedis(Object.entries(config).flatMap(([name, value]) => [`--${name}`, value]))
  const control = await real.connect()
  /** The commands that real Redis has answered with something other than an error or QUEUED. */
  const covered = new Set()

  /** Undefined if every reply and every keyspace event is the same. Otherwise, the first difference. */
  async function compareSteps(unparsed, protocol = 2) {
    const steps = unparsed.map(parseStep)
    await control.call('CLIENT KILL TYPE normal')
    await control.call('FLUSHALL')
    await control.call('SCRIPT FLUSH')
    const startUnixMs = Date.now()
    const theirs = await play(steps, protocol, real.connect, Date.now)
    const playOnModel = (played) => {
      const follows = { pops: realPops(theirs.exchanges), longDoubleBits }
      const model = startServers({ lua, config, follows, startUnixMs })
      return play(
        played,
        protocol,
        async () => model.connect(),
        () => model.network.scheduler.nowUs / 1000,
      )
    }
    const ours = await playOnModel(steps)
    const probed = await probe(ours.exchanges, async (replace) => {
      const replaced = steps.map((step) => ({ ...step, command: replace(step.command) }))
      return (await playOnModel(replaced)).exchanges
    })

    const matcher = new ReplyMatcher(undefined, probed)
    for (const [at, { client, command, reply, atMs }] of theirs.exchanges.entries()) {
      const mine = ours.exchanges[at]
      if (!isError(reply) && reply?.status !== 'QUEUED') covered.add(findCommand(command).name)
      // Both clocks began together, and each reading is from some moment since. The model's start-up takes 10 ms.
      if (matcher.matches(client, command, mine.reply, reply, Math.max(atMs, mine.atMs + 10) + 2)) continue
      return `${show(command)} (reply ${at + 1})\n  model: ${show(mine.reply)}\n  real:  ${show(reply)}`
    }
    const at = [...theirs.events, undefined].findIndex((event, index) => event !== ours.events[index])
    if (at < 0) return undefined
    return `keyspace event ${at + 1}\n  model: ${show(ours.events.slice(at))}\n  real:  ${show(theirs.events.slice(at))}`
  }

  return { compareSteps, covered, control, stop: real.stop }
}
