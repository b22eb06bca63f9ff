import { expect, test } from 'vitest'
import { Clock } from './clock.ts'

function withClock(begin, onGap = () => {}) {
  let clock
  return new Promise((resolve, onError) => {
    clock = new Clock({ onGap, onError })
    clock.enter(() => {
      clock.start()
      begin(clock, resolve)
    })
  }).finally(() => clock.stop())
}

function block(ms) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms)
}

test('timers run by due time, then in the order they were set, and never from within the call', async () => {
  const order = await withClock((clock, done) => {
    const seen = []
    clock.after(9000, () => done(seen))
    for (const name of ['c', 'd', 'e']) clock.after(300, () => seen.push(name))
    clock.after(0, () => seen.push('b'))
    seen.push('a')
  })
  expect(order).toEqual(['a', 'b', 'c', 'd', 'e'])
})

test('a chain of timers does not add up their lateness, and none runs early', async () => {
  const startMs = performance.now()
  const endUs = await withClock((clock, done) => {
    const hop = (left) => (left === 0 ? done(clock.nowUs()) : clock.after(200, () => hop(left - 1)))
    hop(500)
    block(10)
  })
  expect(endUs).toBe(100_000)
  expect(performance.now() - startMs).toBeGreaterThanOrEqual(99.99)
})

test('input comes after the timers that were due before it, and a stall is reported', async () => {
  const gapsMs = []
  const order = await withClock(
    (clock, done) => {
      const seen = []
      clock.after(1000, () => seen.push('timer'))
      block(40)
      process.nextTick(() => clock.enter(() => done([...seen, 'input'])))
    },
    (gapMs) => gapsMs.push(gapMs),
  )
  expect(order).toEqual(['timer', 'input'])
  expect(Math.max(...gapsMs)).toBeGreaterThanOrEqual(39)
})
