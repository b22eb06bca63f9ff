import fc from 'fast-check'
import { assert, expect, test } from 'vitest'
import { ListValue } from './list.ts'

const steps = fc.array(
  fc.record({
    kind: fc.constantFrom('push', 'push', 'insert', 'insert', 'pop', 'replace', 'remove'),
    end: fc.constantFrom('left', 'right'),
    element: fc.constantFrom('a', 'b', '7', '-70000', 'L'.repeat(1500)),
    number: fc.nat(1000),
  }),
  { minLength: 80, maxLength: 80 },
)

function apply(list, array, { kind, end, element, number }) {
  const index = number % array.length
  const count = number % 3
  const inward = () => (end === 'left' ? array : array.reverse())
  if (kind === 'push' || array.length === 0) {
    list.push(end, element)
    array.splice(end === 'left' ? 0 : array.length, 0, element)
  } else if (kind === 'insert') {
    list.insert(index, end, element)
    array.splice(end === 'left' ? index : index + 1, 0, element)
  } else if (kind === 'replace') {
    list.replace(index, element)
    array[index] = element
  } else {
    inward()
    if (kind === 'pop') assert.deepEqual(list.pop(end, count), array.splice(0, count))
    else {
      list.remove(end, element, count)
      for (let left = count; left > 0 && array.includes(element); left--)
        array.splice(array.indexOf(element), 1)
    }
    inward()
  }
}

test('a list holds what an array would, and counts its memory, however it is cut into chunks', () => {
  const agrees = fc.property(fc.constantFrom(0, 1, 4, -1, -2), steps, (fill, each) => {
    const list = new ListValue(fill)
    const array = []
    for (const step of each) apply(list, array, step)
    expect([...list]).toEqual(array)
    expect(list.slice(0, list.size)).toEqual(array)
    const copy = list.copy()
    expect(copy.memoryBytes).toBe(list.memoryBytes)
    list.pop('left', Infinity)
    expect([list.parts, list.memoryBytes]).toEqual([0, new ListValue(fill).memoryBytes])
    expect([...copy.from('right')]).toEqual(array.toReversed())
  })
  fc.assert(agrees, { seed: 1, numRuns: 200 })
})

test('a preview shows both ends of a long list', () => {
  const list = new ListValue(-2)
  for (let at = 0; at < 200_000; at++) list.push('right', String(at))
  expect(list.preview()).toEqual({
    type: 'list',
    size: 200_000,
    head: '0 1 2 3 4 5 6 7 8'.split(' '),
    tail: ['199997', '199998', '199999'],
  })
})
