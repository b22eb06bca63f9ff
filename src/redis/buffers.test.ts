import { expect, test } from 'vitest'
import { startServers } from './testing/servers.ts'

const KB = 1024
const PAGE = 'x'.repeat(100 * KB)

function subscribed(limit) {
  const servers = startServers({ config: limit ? { 'client-output-buffer-limit': limit } : {} })
  const [subscriber, publisher] = [servers.connect('redis1', 'reader'), servers.connect()]
  subscriber.call('SUBSCRIBE news')
  const publish = (count) => Array.from({ length: count }, () => publisher.call(['PUBLISH', 'news', PAGE]))
  const omem = () => Number(/omem=(\d+)/.exec(publisher.call('CLIENT LIST TYPE pubsub'))?.[1])
  return { ...servers, subscriber, publisher, publish, omem }
}

test('a message past the hard limit is counted as sent, and never arrives', () => {
  const { publish, subscriber, sleep, trace } = subscribed('pubsub 64kb 0 0')
  expect(publish(2)).toEqual([1, 0])
  sleep(10)
  expect([subscriber.socket.isOpen, subscriber.replies]).toEqual([false, []])
  expect(trace().logs('output-buffer-limit')).toMatchObject([{ lane: 'redis1', detail: { about: 'reader' } }])
})

test('a reader that keeps up is never dropped', () => {
  const { publish, omem } = subscribed('pubsub 256kb 0 0')
  expect(publish(200).at(-1)).toBe(1)
  expect(omem()).toBe(0)
})

test('a stopped reader gets what the kernel took, and loses what Redis held', () => {
  const { publish, subscriber, omem, sleep, info, inject } = subscribed('pubsub 2mb 0 0')
  inject({ kind: 'pause', target: 'reader' })
  publish(40)
  expect(omem()).toBeLessThan(200 * KB)
  publish(12)
  expect(omem()).toBeGreaterThan(1000 * KB)
  sleep(200)
  expect(Number(info('redis1').client_recent_max_output_buffer)).toBeGreaterThan(1000 * KB)
  expect(publish(20).at(-1)).toBe(0)
  inject({ kind: 'resume', target: 'reader' })
  sleep(10)
  expect([subscriber.socket.isOpen, subscriber.replies.length]).toEqual([false, 40])
})

test('a soft limit must be passed for all of its seconds', () => {
  const { publish, subscriber, sleep, omem, inject } = subscribed('pubsub 0 1mb 2')
  inject({ kind: 'pause', target: 'reader' })
  publish(60)
  sleep(1900)
  inject({ kind: 'resume', target: 'reader' })
  sleep(200)
  expect([subscriber.replies.length, omem()]).toEqual([60, 0])
  inject({ kind: 'pause', target: 'reader' })
  publish(60)
  sleep(1900)
  expect(omem()).toBeGreaterThan(1024 * KB)
  sleep(1300)
  expect(omem()).toBeNaN()
})

test('a normal client loses a reply past its limit, but the command has run', () => {
  const { connect, ask, sleep } = startServers({
    config: { 'client-output-buffer-limit': 'normal 64kb 0 0' },
  })
  const { call, send, replies, socket } = connect()
  call(['SET', 'page', PAGE])
  send('GETDEL page')
  sleep(10)
  expect([socket.isOpen, replies, ask('redis1', 'EXISTS page')]).toEqual([false, [], 0])
})

test.each([
  ['replica 1mb 0 0', '1mb', 1],
  ['replica 1mb 0 0', '16mb', 0],
  ['replica 16mb 0 0', '1mb', 0],
])('a paused replica under %s, with a backlog of %s, is dropped %i times', (limit, backlog, drops) => {
  const config = { 'client-output-buffer-limit': limit, 'repl-backlog-size': backlog }
  const { connect, inject, sleep, trace, ask } = startServers({ replicas: 1, config })
  const { call } = connect()
  inject({ kind: 'pause', target: 'redis2' })
  for (let count = 0; count < 80; count++) call(['SET', `page:${count}`, PAGE])
  inject({ kind: 'resume', target: 'redis2' })
  sleep(3000)
  expect(ask('redis2', 'DBSIZE')).toBe(80)
  expect(trace().logs('output-buffer-limit')).toHaveLength(drops)
})

test('commands behind a blocked one are held to the query buffer limit, as is one long word', () => {
  const { connect, sleep } = startServers({ config: { 'client-query-buffer-limit': '1mb' } })
  const [blocked, long] = [connect(), connect()]
  blocked.send('BLPOP jobs 0')
  for (let count = 0; count < 10; count++) blocked.send(['SET', 'page', PAGE])
  sleep(10)
  expect(blocked.socket.isOpen).toBe(true)
  blocked.send(['SET', 'page', PAGE])
  long.send(['SET', 'page', PAGE.repeat(11)])
  sleep(10)
  expect([blocked.socket.isOpen, long.socket.isOpen, connect().call('DBSIZE')]).toEqual([false, false, 0])
})
