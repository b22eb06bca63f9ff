import { expect, test } from 'vitest'
import { combDashes, countingUp, sentTimesUs } from './band-layer.ts'

const view = { xAt: (atUs) => atUs }
const sentAt = (...timesUs) => sentTimesUs(timesUs.map((atUs) => ({ request: { atUs } })))

test('two bursts leave a gap between their teeth', () => {
  expect(combDashes(view, sentAt(10, 11, 15, 90, 95), 10, 100)).toEqual([
    0, 0, 1.2, 3.8, 1.2, 73.8, 1.2, 3.8, 1.2, 94,
  ])
})

test('requests off the screen have no teeth', () => {
  expect(combDashes(view, sentAt(-50, 20, 500), 0, 100)).toEqual([0, 20, 1.2, 104])
})

test('a count of thousands gives away none that are still to come', () => {
  const series = Array.from({ length: 1500 }, (_, index) => ({ request: { endUs: index + 1 } }))
  const { before, knownUs } = countingUp(series)
  expect([0, 1200].map((atUs) => before('1,500× SADD → ok', atUs))).toEqual([undefined, '1,200× SADD → ok'])
  expect(knownUs).toBe(1500)
})
