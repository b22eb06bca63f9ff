import { expect, test } from 'vitest'
import { loadLua } from '../../redis/lua/load.ts'
import { cluster, serverLanes, singleNode, withSentinels } from '../../scenario/topology.ts'
import { Trace } from '../../trace/trace.ts'
import { ClientNames } from './client-names.ts'
import { Session } from './session.ts'

const lua = await loadLua()

function open(topology) {
  const addresses = new Map(
    serverLanes(topology).map(({ name }, index) => [name, { host: '127.0.0.1', port: 7000 + index }]),
  )
  const full = []
  const session = new Session(
    { topology, addresses, lua, seed: 1, startUnixMs: 1e12, isRecorded: true },
    { onClient() {}, onCommand() {}, onFault() {}, onLog() {}, onFull: () => full.push(true) },
  )
  const { scheduler } = session.network
  const wait = (ms) => scheduler.runUntil(scheduler.nowUs + ms * 1000)
  /** Gives a function that sends lines, waits, and gives all that has come since it was last called. */
  const connect = (server) => {
    const heard = []
    const connection = session.connect(server, {
      onBytes: (bytes) => heard.push(bytes),
      onClose: (reason) => heard.push(reason),
    })
    return (...lines) => {
      for (const line of lines) connection.write(`${line}\r\n`)
      wait(5)
      return heard.splice(0).join('')
    }
  }
  return { session, wait, connect, full }
}

const USUAL_ADDRESS = /redis\d|sentinel\d|6379\b/

test('every address that Sentinel and its nodes give out is one to dial, through a failover', () => {
  const { session, wait, connect } = open(withSentinels(1000))
  const [sentinel, events] = [connect('sentinel1'), connect('sentinel1')]
  events('PSUBSCRIBE *')
  session.inject({ kind: 'crash', target: 'redis1' })
  wait(10_000)
  session.inject({ kind: 'restart', target: 'redis1' })
  wait(20_000)
  const heard = events()
  const [, port] = /mymaster 127\.0\.0\.1 7000 127\.0\.0\.1 (700[12])\r/.exec(heard)
  expect(sentinel('SENTINEL get-master-addr-by-name mymaster')).toContain(port)
  const old = connect('redis1')
  expect(old('ROLE')).toContain(`127.0.0.1\r\n:${port}\r\n$9\r\nconnected`)
  const said = [
    heard,
    sentinel('SENTINEL masters', 'SENTINEL replicas mymaster', 'SENTINEL sentinels mymaster', 'INFO'),
    connect(`redis${port - 6999}`)('ROLE', 'INFO server replication', 'CLIENT LIST', 'CONFIG GET port'),
  ]
  for (const each of said) expect(each).not.toMatch(USUAL_ADDRESS)

  old('REPLICAOF NO ONE', `REPLICAOF localhost ${port}`)
  wait(1500)
  expect(old('INFO replication')).toContain('master_link_status:up')
})

test('a cluster redirects, lists and migrates by those addresses', () => {
  const redis = open(cluster()).connect('redis2')
  expect(redis('GET b')).toBe('-MOVED 3300 127.0.0.1:7000\r\n')
  for (const what of ['SLOTS', 'SHARDS', 'NODES']) {
    const said = redis(`CLUSTER ${what}`)
    expect([said.includes('7005'), USUAL_ADDRESS.test(said.replace(/[\da-f]{40}|\d{13}/g, ''))]).toEqual([
      true,
      false,
    ])
  }
  expect(redis('SET c v', 'MIGRATE 127.0.0.1 7000 c 0 1000')).toContain(
    'replied with error: MOVED 7365 127.0.0.1:7001',
  )
})

test('a fault on a client strikes all its connections, later ones too, and no others', () => {
  const { session, connect } = open(singleNode())
  const [orders, other] = [connect('redis1'), connect('redis1')]
  orders('CLIENT SETNAME orders', 'CLIENT SETINFO LIB-NAME jedis')
  session.inject({ kind: 'partition', nodes: ['orders'] })
  const later = connect('redis1')
  expect([orders('INCR n'), later('CLIENT SETNAME Orders'), other('INCR n')]).toEqual(['', '', ':1\r\n'])
  session.inject({ kind: 'heal' })
  expect([orders(), later()]).toEqual([':2\r\n', '+OK\r\n'])
  session.inject({ kind: 'reset', target: 'orders' })
  expect([orders(), later(), other('PING')]).toEqual(['reset', 'reset', '+PONG\r\n'])
})

test('the record has a lane for each client that did something, and no password', () => {
  const { session, connect } = open(singleNode())
  connect('redis1')('AUTH secret', 'CLIENT SETINFO LIB-NAME go-redis(,go1.22)', 'GET a')
  connect('redis1')('CLIENT SETINFO LIB-NAME jedis', 'HELLO 3 AUTH default secret SETNAME orders', 'GET b')
  const { trace, commands } = session.record.finish()
  expect(trace.lanes.map(({ name }) => name)).toEqual(['go-redis', 'orders', 'redis1'])
  const requests = new Trace(trace).all('command').filter(({ peer }) => peer === 'redis1')
  expect(requests.map(({ lane, text }) => `${lane}: ${text}`)).toEqual(['go-redis: GET a', 'orders: GET b'])
  expect([commands, trace.text.includes('secret')]).toEqual([6, false])
})

test('pools and strange names make few lanes', () => {
  const names = new ClientNames()
  const namesFor = (count, nameOf) => [
    ...new Set(Array.from({ length: count }, (_, index) => names.nameFor(nameOf(index)))),
  ]
  expect(namesFor(300, (index) => `pool:${index}`)).toEqual(['pool-0', 'pool-1', 'pool-2', 'pool-N'])
  expect(['redis1', 'a,b@c'].map((name) => names.nameFor(name))).toEqual(['client-redis1', 'a-b-c'])
  const rest = namesFor(20, (index) => 'x'.repeat(index + 1))
  expect([rest.length, rest.at(-1)]).toEqual([11, 'others'])
})

test('a long session is sampled, more closely after a fault, and its record ends when it is full', () => {
  const { session, wait, connect, full } = open(singleNode())
  const { recorder } = session.network
  const redis = connect('redis1')
  const eventsIn1s = () => {
    const before = recorder.length
    for (let count = 0; count < 200; count++) redis('SET k v')
    return recorder.length - before
  }
  recorder.fullDetailEvents = 0
  expect(eventsIn1s()).toBe(2)
  session.inject({ kind: 'skew', target: 'redis1', offsetMs: 1 })
  expect(eventsIn1s()).toBe(200)

  for (let count = 0; count < 50; count++) recorder.instant('log', 0, { name: 'x'.repeat(1e6) })
  wait(100)
  expect([eventsIn1s(), full]).toEqual([0, [true]])
  expect(session.record.finish()).toMatchObject({ isCutShort: true, commands: 400 })
})
