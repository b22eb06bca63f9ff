import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Fifo } from './fifo.ts'

test('it gives what an array gives, as it wraps around and grows', () => {
  const steps = fc.array(fc.constantFrom('push', 'push', 'shift'), { maxLength: 200, size: 'max' })
  fc.assert(
    fc.property(steps, (names) => {
      const play = (queue) =>
        names.map((name, index) => (name === 'push' ? void queue.push(index) : queue.shift()))
      const [fifo, array] = [new Fifo(), []]
      expect(play(fifo)).toEqual(play(array))
      expect([fifo.length, fifo.peek(), fifo.drain(), fifo.peek()]).toEqual([
        array.length,
        array[0],
        array,
        undefined,
      ])
    }),
    { seed: 1 },
  )
})
