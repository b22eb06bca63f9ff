import { describe, expect, test } from 'vitest'
import { OK } from '../resp/reply.ts'
import { cluster, configured, independentMasters } from '../scenario/topology.ts'
import { startCluster } from './testing/cluster.ts'

const DOWN = { error: 'CLUSTERDOWN The cluster is down' }
const crash = (target) => ({ kind: 'crash', target })
const restart = (target) => ({ kind: 'restart', target })
const promoted = (trace) => trace.logs('cluster-promoted').map(({ lane }) => lane)

test.each([200, 1000, 15_000])(
  'with a node timeout of %i ms it is ok and in sync at time 0',
  (nodeTimeoutMs) => {
    for (let seed = 1; seed <= 10; seed++) {
      const { ask, connect, names, trace } = startCluster({ seed, topology: cluster({ nodeTimeoutMs }) })
      const { call } = connect('redis1')
      expect([call('SET b 1'), call('WAIT 1 10')]).toEqual([OK, 1])
      expect(ask('redis4', 'GET b')).toEqual({ error: 'MOVED 3300 redis1:6379' })
      const run = trace()
      for (const name of names)
        expect(run.latest('cluster', name, 0).detail).toMatchObject({ isOk: true, suspected: [], failed: [] })
    }
  },
)

test('clients are told of the replicas from the start', () => {
  const rows = startCluster().ask('redis2', 'CLUSTER SLOTS')
  expect(rows.map(([, , master, replica]) => `${master[0]} ${replica[0]}`)).toEqual([
    'redis1 redis4',
    'redis2 redis5',
    'redis3 redis6',
  ])
})

describe('failover', () => {
  test('a master that is cut off takes writes, then refuses them, and loses them when it returns', () => {
    const { ask, inject, sleep } = startCluster()
    inject({ kind: 'partition', nodes: ['redis1'] })
    expect(ask('redis1', 'SET b lost')).toEqual(OK)
    sleep(4000)
    expect(ask('redis1', 'GET b')).toEqual(DOWN)
    expect(ask('redis4', 'SET b kept')).toEqual(OK)
    inject({ kind: 'heal' })
    sleep(2000)
    expect(ask('redis1', 'GET b')).toEqual({ error: 'MOVED 3300 redis4:6379' })
    expect(ask('redis1', 'ROLE').slice(0, 4)).toEqual(['slave', 'redis4', 6379, 'connected'])
  })

  test('roles, ids and epochs survive a power cut of every node', () => {
    const { ask, idOf, info, inject, names, sleep } = startCluster()
    const id = idOf('redis4')
    ask('redis4', 'CLUSTER FAILOVER')
    sleep(1000)
    for (const target of names) inject({ kind: 'power-cut', target })
    for (const name of names) inject(restart(name))
    sleep(1900)
    expect(ask('redis4', 'SET b 1')).toEqual(DOWN)
    sleep(300)
    expect([ask('redis4', 'SET b 1'), idOf('redis4'), info('redis4').cluster_my_epoch]).toEqual([OK, id, '7'])
    expect(ask('redis1', 'ROLE')[1]).toBe('redis4')
  })

  test.each([1, 2, 3, 4, 5])('the replica with the most writes wins, on seed %i', (seed) => {
    const topology = { ...cluster(), nodes: [...cluster().nodes, { name: 'redis7', replicaOf: 'redis1' }] }
    const { ask, inject, sleep, trace } = startCluster({ seed, topology })
    inject({ kind: 'lag', from: 'redis1', to: 'redis4', delayMs: 100 })
    ask('redis1', 'SET b 1')
    sleep(10)
    inject(crash('redis1'))
    sleep(6000)
    expect(ask('redis4', 'ROLE')[1]).toBe('redis7')
    expect(promoted(trace())).toEqual(['redis7'])
  })

  test('nobody is promoted without a majority, or with no data', () => {
    for (const faults of [
      [crash('redis1'), crash('redis2')],
      [crash('redis1'), crash('redis4'), restart('redis4')],
    ]) {
      const { ask, inject, sleep, trace } = startCluster()
      faults.forEach(inject)
      sleep(15_000)
      expect(ask('redis3', 'GET a')).toEqual(DOWN)
      expect(promoted(trace())).toEqual([])
    }
  })

  test.each([
    ['yes', DOWN, [DOWN]],
    ['no', null, []],
  ])('a lost shard, with cluster-require-full-coverage %s', (setting, reply, toBlocked) => {
    const topology = configured(cluster({ hasReplicas: false }), { 'cluster-require-full-coverage': setting })
    const { ask, connect, inject, sleep } = startCluster({ topology })
    const blocked = connect('redis2')
    blocked.send('BLPOP c 0')
    inject(crash('redis1'))
    sleep(3000)
    expect([ask('redis2', 'GET c'), blocked.replies]).toEqual([reply, toBlocked])
  })
})

describe('MIGRATE', () => {
  test('stops the whole node until the target answers, so no write falls in between', () => {
    const { ask, connect, inject, sleep } = startCluster({ topology: independentMasters(2) })
    const [mover, writer] = [connect('redis1'), connect('redis1')]
    mover.call('SET b old')
    inject({ kind: 'lag', from: 'redis2', to: 'redis1', delayMs: 200 })
    mover.send('MIGRATE redis2 6379 b 0 1000')
    sleep(10)
    writer.send('SET b new GET')
    sleep(100)
    expect(writer.replies).toEqual([])
    expect([mover.read(), writer.read(), ask('redis2', 'GET b')]).toEqual([OK, null, 'old'])
  })

  test.each([
    [{ kind: 'pause', target: 'redis2' }, 'reading'],
    [crash('redis2'), 'writing'],
  ])('keeps the key after a %j', (fault, step) => {
    const { ask, inject } = startCluster()
    ask('redis1', 'SET b 1')
    inject(fault)
    const error = `IOERR error or timeout ${step} to target instance`
    expect([ask('redis1', 'MIGRATE redis2 6379 b 0 100'), ask('redis1', 'GET b')]).toEqual([{ error }, '1'])
  })

  test("carries a value and its deadline to the target's replica and append-only file", () => {
    const { ask, connect, idOf, inject, sleep } = startCluster({
      topology: configured(cluster(), { appendonly: 'yes' }),
    })
    ask('redis1', 'SET b 1 EX 100')
    ask('redis2', `CLUSTER SETSLOT 3300 IMPORTING ${idOf('redis1')}`)
    expect(ask('redis1', 'MIGRATE redis2 6379 b 0 100')).toEqual(OK)
    ask('redis2', `CLUSTER SETSLOT 3300 NODE ${idOf('redis2')}`)
    ask('redis2', 'INCR b')
    sleep(2000)
    inject(crash('redis2'))
    inject(restart('redis2'))
    sleep(3000)
    for (const name of ['redis2', 'redis5']) {
      const { call } = connect(name)
      expect(['READONLY', 'GET b', 'TTL b', 'CLUSTER COUNTKEYSINSLOT 3300'].map(call)).toEqual([
        OK,
        '2',
        95,
        1,
      ])
    }
  })
})

test('a master deletes the keys of a slot that was taken from it', () => {
  const { ask, idOf, sleep } = startCluster()
  ask('redis1', 'SET b 1')
  ask('redis2', `CLUSTER SETSLOT 3300 IMPORTING ${idOf('redis1')}`)
  ask('redis2', `CLUSTER SETSLOT 3300 NODE ${idOf('redis2')}`)
  sleep(10)
  expect([ask('redis1', 'DBSIZE'), ask('redis4', 'DBSIZE')]).toEqual([0, 0])
})

test('masters that take the same epoch part again', () => {
  const { ask, info, inject, sleep } = startCluster()
  inject({ kind: 'partition', nodes: ['redis1'] })
  for (const name of ['redis1', 'redis2'])
    expect(ask(name, 'CLUSTER BUMPEPOCH')).toEqual({ status: 'BUMPED 7' })
  inject({ kind: 'heal' })
  sleep(1000)
  expect(['redis1', 'redis2'].map((name) => info(name).cluster_my_epoch).toSorted()).toEqual(['7', '8'])
})

test('what is not modelled is refused by name', () => {
  expect(startCluster().ask('redis1', 'CLUSTER MEET redis2 6379')).toEqual({
    error: 'ERR CLUSTER MEET is not modelled by Faultline',
  })
})
