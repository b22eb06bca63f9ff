import { once } from 'node:events'
import { createServer } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { loadLua } from '../redis/lua/load.ts'
import { itemsOf } from '../resp/reply.ts'
import { startRealRedis } from './testing/real-redis.ts'
import { splitArguments } from '../resp/split-arguments.ts'
import { cluster } from '../scenario/topology.ts'
import { CLUSTER_SESSION } from './testing/cluster-session.ts'
import { startCluster } from '../model/testing/cluster.ts'

const topology = { ...cluster({ nodeTimeoutMs: 3000 }), nodes: cluster().nodes.slice(0, 4) }
const POLL_MS = 20
const MOST_POLLS = 750

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

async function until(what, wait, isDone) {
  for (let polls = 0; !(await isDone()); polls++) {
    if (polls === MOST_POLLS) throw new Error(`Gave up on: ${what}`)
    await wait(POLL_MS)
  }
}

async function startRealCluster() {
  const nodes = {}
  for (const [index, { name, slots }] of topology.nodes.entries()) {
    const busPort = await freePort()
    const settings = `--cluster-enabled yes --cluster-port ${busPort} --cluster-node-timeout 3000 --repl-diskless-sync-delay 0`
    const server = await startRealRedis(settings.split(' '))
    onTestFinished(server.stop)
    const { call } = await server.connect()
    await call(`CLUSTER SET-CONFIG-EPOCH ${index + 1}`)
    if (slots) await call(`CLUSTER ADDSLOTSRANGE ${slots.join(' ')}`)
    for (const other of Object.values(nodes))
      await call(`CLUSTER MEET 127.0.0.1 ${other.port} ${other.busPort}`)
    nodes[name] = { ...server, busPort, call, id: await call('CLUSTER MYID') }
  }
  await until(
    'a replica',
    sleep,
    async () => (await nodes.redis4.call(`CLUSTER REPLICATE ${nodes.redis1.id}`)).status,
  )
  for (const { call } of Object.values(nodes)) {
    await until('the replica to be known', sleep, async () => /slave/.test(await call('CLUSTER NODES')))
    await until('the cluster', sleep, async () => /state:ok/.test(await call('CLUSTER INFO')))
  }
  await until('a copy', sleep, async () => (await nodes.redis4.call('ROLE'))[3] === 'connected')
  return {
    sleep,
    connect: (name) => nodes[name].connect(),
    idOf: (name) => nodes[name].id,
    toWorld: (command) => command.replace(/(redis\d) 6379/, (_, name) => `127.0.0.1 ${nodes[name].port}`),
    fromWorld: (text) =>
      Object.entries(nodes).reduce(
        (result, [name, { port, busPort }]) =>
          result
            .replaceAll(`127.0.0.1:${port}@${busPort}`, `${name}:6379@16379`)
            .replaceAll(`127.0.0.1:${port}`, `${name}:6379`)
            .replaceAll(`"127.0.0.1",${port}`, `"${name}",6379`)
            .replaceAll(
              `${port},"ip","127.0.0.1","endpoint","127.0.0.1"`,
              `6379,"ip","${name}","endpoint","${name}"`,
            ),
        text,
      ),
  }
}

/** Leaves out what Redis leaves open: the order of nodes, the times and counts of pings, and offsets, which pings move. */
function comparable(command, text) {
  const reply = JSON.parse(text.replaceAll(/"replication-offset",\d+/g, '"replication-offset"'))
  if (command === 'CLUSTER SHARDS')
    return reply.toSorted((one, other) => itemsOf(one)[1][0] - itemsOf(other)[1][0])
  if (reply?.type === 'verbatim') return { ...reply, text: comparable(command, JSON.stringify(reply.text)) }
  if (command === 'CLUSTER INFO') return reply.replaceAll(/cluster_stats_messages.*\r\n/g, '')
  if (command !== 'CLUSTER NODES') return reply
  return reply
    .split('\n')
    .map((row) => row.split(' ').toSpliced(4, 2).join(' '))
    .toSorted()
}

async function play({ connect, idOf, sleep: wait, toWorld = String, fromWorld = String }) {
  const ids = topology.nodes.map(({ name }) => [`<${name}>`, idOf(name)])
  const connections = {}
  const transcript = []
  for (const line of CLUSTER_SESSION) {
    const [, who, isUnread, command, pattern] = /^(\S+) (& )?(.*?)(?: ~ (.*))?$/.exec(line)
    const { send, read } = (connections[who] ??= await connect(who.replace("'", '')))
    const words = splitArguments(ids.reduce((text, [name, id]) => text.replace(name, id), toWorld(command)))
    const ask = async () => {
      if (command !== 'read') send(words)
      return ids.reduce(
        (text, [name, id]) => text.replaceAll(id, name),
        fromWorld(JSON.stringify(await read())),
      )
    }
    if (isUnread) send(words)
    else if (pattern) await until(line, wait, async () => new RegExp(pattern).test(await ask()))
    else transcript.push({ line, reply: comparable(command, await ask()) })
  }
  return transcript
}

test('a cluster routes, refuses, moves a slot and hands over as real Redis does', async () => {
  const model = await play(startCluster({ topology, lua: await loadLua() }))
  expect(model).toEqual(await play(await startRealCluster()))
}, 60_000)
