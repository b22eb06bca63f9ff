import { expect, test } from 'vitest'
import { startRedisNode } from '../redis/node.ts'
import { Network } from '../sim/network.ts'
import { ByteConnection } from './byte-connection.ts'

function connect() {
  const network = new Network({
    seed: 1,
    lanes: [
      { name: 'A', kind: 'client' },
      { name: 'redis1', kind: 'redis' },
    ],
  })
  network.add('A').start()
  network.add('redis1', startRedisNode).start()
  const heard = []
  const connection = new ByteConnection(network.host('A'), 'redis1', {
    onBytes: (bytes) => heard.push(bytes),
    onClose: (reason) => heard.push(reason),
  })
  const wait = () => {
    network.scheduler.runUntil(network.scheduler.nowUs + 100_000)
    return heard.splice(0)
  }
  return { network, connection, wait }
}

test('bytes may be cut anywhere, and the end waits for the replies', () => {
  const { connection, wait } = connect()
  for (const byte of '*2\r\n$4\r\nECHO\r\n$2\r\nhi\r\nPING\r\n') connection.write(byte)
  connection.end()
  expect(wait()).toEqual(['$2\r\nhi\r\n', '+PONG\r\n', 'closed'])
})

test('a protocol error comes from the server, in its turn', () => {
  const { network, connection, wait } = connect()
  network.inject({ kind: 'pause', target: 'redis1' })
  connection.write('PING\r\n*x\r\nPING\r\n')
  expect(wait()).toEqual([])
  network.inject({ kind: 'resume', target: 'redis1' })
  expect(wait()).toEqual(['+PONG\r\n', '-ERR Protocol error: invalid multibulk length\r\n', 'closed'])
})

test('a connection closes once, however it ends', () => {
  const quitting = connect()
  quitting.connection.write('QUIT\r\n')
  quitting.connection.end()
  expect(quitting.wait()).toEqual(['+OK\r\n', 'closed'])

  const { network, connection, wait } = connect()
  wait()
  network.inject({ kind: 'crash', target: 'redis1' })
  connection.end()
  expect(wait()).toEqual(['reset'])
})
