import { expect, test } from 'vitest'
import { murmur3 } from './murmur3.ts'
import { Random } from './random.ts'

test.each([
  ['', 0, 0],
  ['', 1, 0x514e28b7],
  ['hello', 0, 0x248bfa47],
  ['The quick brown fox jumps over the lazy dog', 0, 0x2e4ff723],
])('MurmurHash3 of %j with seed %i is the published value', (text, seed, hash) => {
  expect(murmur3(text, seed)).toBe(hash)
})

test('a stream depends on its seed and its name, and on nothing else', () => {
  const streams = [new Random(1, 'a'), new Random(1, 'a'), new Random(1, 'b'), new Random(2, 'a')]
  expect(new Set(streams.map((stream) => stream.hex(16))).size).toBe(3)
})

test('between is even over its whole range, ends included', () => {
  const random = new Random(1, 'dice')
  const counts = {}
  for (let roll = 0; roll < 60_000; roll++) {
    const face = random.between(1, 6)
    counts[face] = (counts[face] ?? 0) + 1
  }
  expect(Object.keys(counts)).toEqual(['1', '2', '3', '4', '5', '6'])
  for (const count of Object.values(counts)) expect(Math.abs(count - 10_000)).toBeLessThan(400)
})
