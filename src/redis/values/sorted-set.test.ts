import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readConfig } from '../config/config.ts'
import { insert, remove } from './sorted-set-tree.ts'
import { SortedSetValue } from './sorted-set.ts'

const config = readConfig()
const heightOf = (tree) => (tree ? 1 + Math.max(heightOf(tree.low), heightOf(tree.high)) : 0)

test('order, ranks and slices are those of a sorted array, and a copy is on its own', () => {
  const change = fc.tuple(fc.nat(60).map(String), fc.option(fc.nat(8), { freq: 3 }))
  const agrees = fc.property(
    fc.array(change, { minLength: 150, maxLength: 300 }),
    fc.nat(50),
    (changes, from) => {
      const set = new SortedSetValue(1)
      const scores = new Map()
      for (const [member, score] of changes) {
        if (score === null) {
          set.delete(member)
          scores.delete(member)
        } else {
          set.set(member, score, config)
          scores.set(member, score)
        }
      }
      const sorted = [...scores.keys()].sort(
        (one, other) => scores.get(one) - scores.get(other) || (one < other ? -1 : 1),
      )
      const copy = set.copy()
      expect(copy.memoryBytes).toBe(set.memoryBytes)
      for (const member of sorted) copy.delete(member)
      expect(sorted.map((member) => set.rank(member))).toEqual([...sorted.keys()])
      expect(set.slice(from, 9).map(({ member }) => member)).toEqual(sorted.slice(from, from + 9))
      expect(set.slice(from, 9, true).map(({ member }) => member)).toEqual(
        sorted.toReversed().slice(from, from + 9),
      )
    },
  )
  fc.assert(agrees, { seed: 1, numRuns: 50 })
})

test.for([1, -1])('the tree stays shallow when scores only move by %d', (step) => {
  const entry = (at) => ({ member: String(at), score: at * step })
  let tree
  for (let at = 0; at < 2 ** 15; at++) tree = insert(tree, entry(at))
  expect(heightOf(tree)).toBeLessThanOrEqual(2 * 15)
  for (let at = 0; at < 2 ** 15; at++) if (at & (at - 1)) tree = remove(tree, entry(at))
  expect(tree.size).toBe(16)
  expect(heightOf(tree)).toBeLessThanOrEqual(2 * 4)
})
