import { expect, test } from 'vitest'
import { Random } from '../random/random.ts'
import { Scheduler } from './scheduler.ts'

// Round delays make many ties, between events that were scheduled long before and just before.
test.each([3, 40, 300])(
  'with %i events waiting, those that events schedule run by time, then by age',
  (waiting) => {
    const random = new Random(waiting, 'delays')
    const scheduler = new Scheduler()
    const scheduled = []
    const ran = []
    const add = () => {
      const event = [scheduler.nowUs + 250 * random.below(9), scheduled.length]
      scheduled.push(event)
      scheduler.at(event[0], () => {
        ran.push([scheduler.nowUs, event[1]])
        if (scheduled.length < 2000) add()
      })
    }
    for (let count = 0; count < waiting; count++) add()
    while (scheduler.runNext());
    expect(ran).toEqual(scheduled.toSorted((one, other) => one[0] - other[0]))
  },
)
