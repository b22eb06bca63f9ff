import { execFile } from 'node:child_process'
import { createConnection } from 'node:net'
import { text } from 'node:stream/consumers'
import { promisify } from 'node:util'
import { Redis } from 'ioredis-6'
import { createClient } from 'redis'
import { afterAll, expect, test, vi } from 'vitest'
import { startRealRedis } from '../../conformance/testing/real-redis.ts'
import { formatReply } from '../../resp/format.ts'
import { serveInProcess } from '../testing/resp.ts'

const host = '127.0.0.1'
const service = await serveInProcess('single')
const port = service.portOf('redis1')
const real = await startRealRedis()
afterAll(() => {
  service.stop()
  return real.stop()
})

const tool = (name, ...words) => promisify(execFile)(name, ['-h', host, '-p', String(port), ...words])

/** All that a server says to these bytes, up to its hanging up. */
function exchange(toPort, bytes) {
  const socket = createConnection({ host, port: toPort })
  socket.end(bytes, 'latin1')
  return text(socket)
}

test.each([
  'PING\r\nECHO "a\\x41\\n b"\n\r\n  echo \'it\\\'s\'  \r\nECHO a"b c"\r\n',
  '*0\r\n*-5\r\n*1\r\n$4\r\nPING\r\n',
  'PING\r\nECHO "a"b\r\nPING\r\n',
  "ECHO 'open\r\n",
  'PING\r\n*x\r\n',
  '*3000000000\r\n',
  '*1\r\n+PING\r\n',
  '*1\r\n\r\n',
  '*1\r\n$-1\r\n',
  '*1\r\n$600000000\r\n',
  '*2\r\n$4\r\nECHO\r\n$10\r\ncut',
  'QUIT\r\nPING\r\n',
  'POST / HTTP/1.1\r\n\r\nPING\r\n',
])('the bytes %j get what real Redis says', async (bytes) => {
  expect(await exchange(port, bytes)).toBe(await exchange(real.port, bytes))
})

test('broken bytes close that connection only', async () => {
  const client = new Redis({ host, port })
  await client.set('kept', 'v')
  expect(await exchange(port, '*1\r\n$200000000\r\n')).toMatch(/^-ERR Protocol error: .*limit of 128 MB/)
  expect(await client.get('kept')).toBe('v')
  client.disconnect()
})

test('a reply past the limit is an error, and the connection lives on', async () => {
  const said = await exchange(port, `SETRANGE big 60000000 x\r\nMGET${' big'.repeat(10)}\r\nDEL big\r\n`)
  expect(said).toMatch(/^:60000001\r\n-ERR .*limit of 128 MB.*\r\n:1\r\n$/)
})

test('ioredis: binary values, transactions, Lua, blocking, pub/sub and the wall clock', async () => {
  const [client, other] = [new Redis({ host, port, db: 1 }), new Redis({ host, port, db: 1 })]
  const bytes = Buffer.from([0, 255, 13, 10])
  await client.set('bytes', bytes)
  expect(await client.getBuffer('bytes')).toEqual(bytes)
  expect(await client.multi().incr('n').eval('return ARGV[1]', 0, '张三').exec()).toEqual([
    [null, 1],
    [null, '张三'],
  ])
  expect(await Promise.all([other.blpop('jobs', 0), client.rpush('jobs', 'a')])).toEqual([['jobs', 'a'], 1])

  const heard = []
  other.on('message', (_, message) => heard.push(message))
  await other.subscribe('__keyevent@1__:expired')
  await client.config('SET', 'notify-keyspace-events', 'Ex')
  const deadlineMs = Date.now() + 200
  await client.set('brief', 'v', 'PXAT', deadlineMs)
  await vi.waitUntil(() => heard.includes('brief'), 10_000)
  expect(Date.now()).toBeGreaterThanOrEqual(deadlineMs)
  for (const each of [client, other]) each.disconnect()
})

test.each([{}, { RESP: 2 }])('node-redis with %j: hashes, sorted sets and a scan', async (options) => {
  const client = await createClient({ socket: { host, port }, database: 2, ...options }).connect()
  expect(await client.clientInfo()).toMatchObject({ resp: options.RESP ?? 3 })
  await client.hSet('user', { name: 'a' })
  await client.zAdd('board', { score: 1.5, value: 'a' })
  expect({ ...(await client.hGetAll('user')) }).toEqual({ name: 'a' })
  expect(await client.zRangeWithScores('board', 0, -1)).toEqual([{ score: 1.5, value: 'a' }])
  expect(new Set((await client.scan('0')).keys)).toEqual(new Set(['user', 'board']))
  client.destroy()
})

test('node-redis hears messages on the connection that it sends commands on', async () => {
  const client = await createClient({ socket: { host, port } }).connect()
  const heard = []
  await client.subscribe('news', (message) => heard.push(message))
  expect(await client.publish('news', 'own')).toBe(1)
  expect(heard).toEqual(['own'])
  client.destroy()
})

test.each([
  '{map = {a = {map = {b = {1, 2}}}}}',
  '{{map = {}}, {set = {}}, {}, {set = {a = 1}}, {double = 0.1}, true, false, redis.call("GET", "none")}',
  '{map = {{1}, {1, 2}, {{1, 2}}, {map = {1}}, {map = {1, 2}}, 6, 7, 8, 9, {set = {1, 2}}}}',
  '{{verbatim_string = {format = "txt", string = "a\\nb"}}, 1}',
])('the RESP3 reply %s is printed as redis-cli prints it', async (value) => {
  const command = ['EVAL', `redis.setresp(3) return ${value}`, '0']
  const { stdout } = await tool('redis-cli', '--no-raw', '-3', ...command)
  const { call } = await real.connect()
  await call('HELLO 3')
  expect(`${formatReply(await call(command))}\n`).toBe(stdout)
})

test('redis-cli and redis-benchmark', async () => {
  const { stdout, stderr } = await tool('redis-benchmark', '-n', '300', '-P', '3', '--csv')
  expect([stderr, stdout.includes('"MSET (10 keys)"')]).toEqual(['', true])
  expect((await tool('redis-cli', '--no-raw', 'GET', 'counter:__rand_int__')).stdout).toMatch(
    /^"[34]\d\d"\n$/,
  )
})

test.each([
  ['the model', port],
  ['real Redis', real.port],
])('%s drops subscribers that never read, and keeps one that does', async (_, toPort) => {
  const [publisher, reader] = [1, 2].map(() => new Redis({ host, port: toPort }))
  await publisher.config('SET', 'client-output-buffer-limit', 'pubsub 1mb 0 0')
  await reader.subscribe('feed')
  const deaf = [1, 2].map(() => createConnection({ host, port: toPort }).on('error', () => {}))
  for (const socket of deaf) socket.pause().write('SUBSCRIBE feed\r\n')
  await vi.waitFor(async () => expect(await publisher.pubsub('NUMSUB', 'feed')).toEqual(['feed', 3]))
  let sent = 0
  for (let copies = 3; copies > 1 && sent < 500; sent++) {
    const heard = new Promise((resolve) => reader.once('messageBuffer', resolve))
    copies = await publisher.publish('feed', 'x'.repeat(100_000))
    await heard
  }
  // The kernel takes its share first.
  expect(sent).toBeGreaterThan(11)
  expect(await publisher.pubsub('NUMSUB', 'feed')).toEqual(['feed', 1])
  for (const socket of deaf) socket.destroy()
  for (const client of [publisher, reader]) client.disconnect()
})
