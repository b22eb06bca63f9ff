import { expect, test } from 'vitest'
import { OK } from '../resp/reply.ts'
import { startServers } from './testing/servers.ts'

test('a real command that is not modelled is refused by name', () => {
  const { call } = startServers().connect()
  expect(call('lolwut')).toEqual({ error: 'ERR LOLWUT is not modelled by Faultline' })
  expect(call('acl whoami')).toEqual({ error: 'ERR ACL WHOAMI is not modelled by Faultline' })
})

test('a setting that cannot be honoured is refused by name', () => {
  expect(() => startServers({ config: { tls: 'yes' } })).toThrow(/no setting tls/)
  expect(() => startServers({ config: { masteruser: 'x' } })).toThrow(/masteruser is not modelled/)
  expect(() => startServers({ config: { hz: 'fast' } })).toThrow(/hz cannot be "fast": .* integer/)
})

test("a Sentinel's reconfiguration promotes a replica and drops its other clients", () => {
  const servers = startServers({ replicas: 1 })
  const [sentinel, client, subscriber] = [1, 2, 3].map(() => servers.connect('redis2'))
  client.call('PING')
  subscriber.call('SUBSCRIBE c')
  const commands = ['SLAVEOF NO ONE', 'CONFIG REWRITE', 'CLIENT KILL TYPE normal', 'CLIENT KILL TYPE pubsub']
  for (const command of ['MULTI', ...commands]) sentinel.call(command)
  expect(sentinel.call('EXEC')).toEqual([OK, OK, 1, 1])
  servers.sleep(1)
  expect([sentinel, client, subscriber].map(({ socket }) => socket.isOpen)).toEqual([true, false, false])
  expect(sentinel.call('SET k v')).toEqual(OK)
})

test('a write that was queued before a demotion is not run', () => {
  const servers = startServers()
  const { call } = servers.connect()
  call('MULTI')
  call('SET k v')
  servers.ask('redis1', 'REPLICAOF nowhere 6379')
  expect(call('EXEC').error).toMatch(/^EXECABORT Transaction discarded because of: READONLY/)
})

test('a client that asks for a protocol after RESP3 is told to fall back', () => {
  expect(startServers().ask('redis1', 'HELLO 4').error).toMatch(/^NOPROTO/)
})

test('CONFIG SET changes nothing if one value is not modelled', () => {
  const { call } = startServers().connect()
  expect(call('CONFIG SET hz 20 masteruser x').error).toMatch(/masteruser .* is not modelled/)
  expect(call('CONFIG GET hz')).toEqual(['hz', '10'])
})

test('timeout closes an idle client, but not one that waits or listens', () => {
  const servers = startServers({ config: { timeout: '2' } })
  const clients = ['PING', 'WAIT 1 0', 'SUBSCRIBE c'].map((command) => {
    const client = servers.connect()
    client.send(command)
    return client
  })
  servers.sleep(1900)
  expect(clients.map(({ socket }) => socket.isOpen)).toEqual([true, true, true])
  servers.sleep(1300)
  expect(clients.map(({ socket }) => socket.isOpen)).toEqual([false, true, true])
})

test('a lower maxmemory evicts with no further command', () => {
  const servers = startServers({
    config: { 'maxmemory-policy': 'allkeys-lru', 'notify-keyspace-events': 'Ee' },
  })
  const [client, listener] = [servers.connect(), servers.connect()]
  listener.call('SUBSCRIBE __keyevent@0__:evicted')
  client.call('SET k v')
  client.call('CONFIG SET maxmemory 1')
  expect(listener.read()).toEqual(['message', '__keyevent@0__:evicted', 'k'])
})
