import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Dict } from './dict.ts'

test('holds what a Map holds', () => {
  const step = fc.tuple(fc.boolean(), fc.nat(60).map(String), fc.nat())
  const property = fc.property(fc.integer(), fc.array(step, { size: 'large' }), (seed, steps) => {
    const dict = new Dict(seed)
    const map = new Map()
    for (const [isSet, key, value] of steps) {
      expect(dict.get(key)).toBe(map.get(key))
      for (const table of [dict, map]) table[isSet ? 'set' : 'delete'](key, value)
      dict.shrinkIfSparse()
    }
    expect(dict.size).toBe(map.size)
    expect(new Map(Array.from(dict, ({ key, value }) => [key, value]))).toEqual(map)
  })
  fc.assert(property, { seed: 1 })
})

test('doubles when full, and shrinks to fit when under a tenth full', () => {
  const dict = new Dict(1)
  for (let key = 0; key < 64; key++) dict.set(`${key}`, key)
  expect(dict.bucketCount).toBe(64)
  dict.set('64', 64)
  expect(dict.bucketCount).toBe(128)
  for (let key = 13; key <= 64; key++) dict.delete(`${key}`)
  dict.shrinkIfSparse()
  expect(dict.bucketCount).toBe(128)
  dict.delete('12')
  dict.shrinkIfSparse()
  expect(dict.bucketCount).toBe(16)
})
