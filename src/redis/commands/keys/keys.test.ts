import { expect, test } from 'vitest'
import { startServers } from '../../testing/servers.ts'

const names = (prefix, count) => Array.from({ length: count }, (_, at) => `${prefix}${at}`)
const setAll = (keys) => ['MSET', ...keys.flatMap((key) => [key, 'v'])]

test.for([1, 2, 3])(
  'a full scan returns every lasting key, though the table grows and shrinks (seed %i)',
  (seed) => {
    const { connect, sleep } = startServers({ seed })
    const { call } = connect()
    const [lasting, passing] = [names('k', 200), names('p', 5000)]
    call(setAll(lasting))
    const seen = new Set()
    let pages = 0
    for (let cursor = '0', keys; pages === 0 || cursor !== '0'; pages++) {
      ;[cursor, keys] = call(`SCAN ${cursor}`)
      for (const key of keys) seen.add(key)
      if (pages === 3) call(setAll(passing))
      if (pages === 40) call(['DEL', ...passing])
      sleep(100)
    }
    expect(pages).toBeGreaterThan(42)
    expect(lasting.filter((key) => !seen.has(key))).toEqual([])
  },
)

test('DEL of a large set holds the server up, and UNLINK does not', () => {
  const { connect, network } = startServers()
  const { call } = connect()
  const [delUs, unlinkUs] = ['DEL', 'UNLINK'].map((verb) => {
    call(['SADD', 's', ...names('m', 50_000)])
    const startUs = network.scheduler.nowUs
    expect(call([verb, 's'])).toBe(1)
    return network.scheduler.nowUs - startUs
  })
  expect(delUs - unlinkUs).toBeGreaterThan(4000)
})

test('idle time survives inspection, and TOUCH ends it', () => {
  const { connect, sleep } = startServers()
  const { call } = connect()
  call('SET k v')
  sleep(5000)
  for (const look of ['EXISTS k', 'TYPE k', 'TTL k', 'OBJECT ENCODING k']) call(look)
  expect(call('OBJECT IDLETIME k')).toBe(5)
  call('TOUCH k')
  expect(call('OBJECT IDLETIME k')).toBe(0)
})

test('RANDOMKEY draws every live key and no dead one', () => {
  const { call } = startServers().connect()
  call('MSET a 1 b 2 c 3')
  call('SET dead 1 PXAT 1')
  expect(new Set(Array.from({ length: 60 }, () => call('RANDOMKEY')))).toEqual(new Set(['a', 'b', 'c']))
})
