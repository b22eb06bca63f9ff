import fc from 'fast-check'
import { afterAll, expect, test, vi } from 'vitest'
import { parseInfo } from '../../resp/info.ts'
import { loadLua } from '../lua/load.ts'
import { randomCommand } from '../testing/families/index.ts'
import { startRealRedis } from '../testing/real-redis.ts'
import { startServers } from '../testing/servers.ts'

// Pings count towards the offset and come by the clock, so they are put off in both worlds.
const config = { 'repl-diskless-sync-delay': '0', 'repl-ping-replica-period': '3600' }
const flags = Object.entries(config).flatMap(([name, value]) => [`--${name}`, value])

const realMaster = await startRealRedis(flags)
const realReplica = await startRealRedis(flags)
afterAll(() => Promise.all([realMaster.stop(), realReplica.stop()]))
const real = {
  master: await realMaster.connect(),
  replica: await realReplica.connect(),
  probe: await realMaster.connect(),
}
await real.replica.call(`REPLICAOF 127.0.0.1 ${realMaster.port}`)
await vi.waitUntil(async () => (await real.replica.call('INFO')).includes('master_link_status:up'), 30_000)

const servers = startServers({ replicas: 1, config, lua: await loadLua(), startUnixMs: Date.now() })
const model = { master: servers.connect(), replica: servers.connect('redis2'), probe: servers.connect() }

const infoOf = async (connection) => parseInfo(await connection.call('INFO replication'))

async function offsetsAfter(world, commands) {
  const offsets = []
  for (const command of commands) {
    await world.master.call(command)
    offsets.push([command, (await infoOf(world.probe)).get('master_repl_offset')])
  }
  return offsets
}

test('each kind of write moves the offset as far', async () => {
  const commands = [
    ...'SET lock a NX PX 30000;SET lock b NX;SET k 1 get;EXPIRE k 100;EXPIRE k -1;PUBLISH c m;SELECT 12;FLUSHDB'.split(
      ';',
    ),
    ...'MULTI;INCR n;EXEC;MULTI;INCR n;SELECT 0;INCR n;EXEC'.split(';'),
    ['EVAL', "redis.call('INCR', 'n')", '0'],
    ['EVAL', "redis.call('SET', 'n', 1, 'EX', 100) redis.call('SELECT', 1) redis.call('INCR', 'n')", '0'],
    ['EVAL', "redis.call('SET', 'n', 1, 'PXAT', 1) redis.call('INCR', 'n')", '0'],
    'WAIT 2 1',
  ]
  expect(await offsetsAfter(model, commands)).toEqual(await offsetsAfter(real, commands))
})

test('random commands move the offset as far', async () => {
  const commands = [...fc.sample(randomCommand, { seed: 1, numRuns: 3000 }), 'DISCARD']
  expect(await offsetsAfter(model, commands)).toEqual(await offsetsAfter(real, commands))
})

test('a replica answers alike, and INFO has the same fields through a promotion', async () => {
  async function observe({ master, replica }) {
    const seen = [await master.call('SET k v'), await master.call('WAIT 1 0')]
    for (const node of [master, replica]) seen.push([...(await infoOf(node)).keys()])
    const write = ['EVAL', "return redis.call('DEL', 'k')", '0']
    for (const command of [
      'SET k w',
      'WAIT 1 0',
      'PUBLISH c m',
      write,
      'MULTI',
      'DEL k',
      'EXEC',
      'SLAVEOF NO ONE',
    ])
      seen.push(await replica.call(command))
    return [...seen, [...(await infoOf(replica)).keys()]]
  }
  expect(await observe(model)).toEqual(await observe(real))
})
