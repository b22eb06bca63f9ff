import { expect, test } from 'vitest'
import { aimsOf, kindsThatApply } from '../explore/aims.ts'
import { scheduleAt } from '../explore/generate.ts'
import { faultsOf } from '../explore/incident.ts'
import { planOf } from '../scenario/setup.ts'
import { flawsOf } from './testing/describe-group.ts'
import { ENDINGS } from './testing/endings.ts'
import { play } from './testing/play.ts'

const HEAVY =
  /^(avalanche|bloom-.*|breakdown|penetration|cache-outage|expiry|eviction|connection-pool|slow-command|busy-script|unique-visitors)$/

test.each(Object.keys(ENDINGS).filter((id) => !HEAVY.test(id)))(
  '%s tells a whole story under the schedules of a search',
  async (id) => {
    const variant = Object.keys(ENDINGS[id]).at(-1)
    const { setup, trace } = await play(id, variant)
    const aims = aimsOf(setup, trace)
    for (const index of [1, 2]) {
      const faults = faultsOf(scheduleAt(index, 1, aims, kindsThatApply(aims)), planOf(setup))
      expect(flawsOf(await play(id, variant, {}, 1, faults))).toEqual([])
    }
  },
)

const withFaults = (id, variant, faults, params = {}) => play(id, variant, params, 1, faults.split(' '))
const FEW = { items: 50, probes: 200 }

test.each([
  ['a second outage that the end cuts short', 'sentinel-failover', 'quorum', 'lag:redis2,A,9842@7746'],
  ['a job that is sent late', 'message-queue', 'stream-group', 'pause:producer@800 resume:producer@5750'],
  ['a job that is read late', 'message-queue', 'stream-group', 'lag:redis1,B,679@401'],
])('%s is no violation', async (_, id, variant, faults, params) => {
  const run = await withFaults(id, variant, faults, params)
  expect([run.verdict, flawsOf(run)]).toEqual(['holds', []])
})

test.each([
  ['wiped', 'bloom-false-positive', 'sized', 'crash:redis1@30 restart:redis1@31', FEW],
  ['still-failing', 'sentinel-failover', 'no-sentinel', 'pause:A@2000 resume:A@3000'],
  [
    'lock.forgotten',
    'lock-loss',
    'redlock',
    'crash:redis2@200 crash:redis3@200 restart:redis1@300 restart:redis2@300 restart:redis3@300',
  ],
  ['lock.lapses-frozen', 'lock-loss', 'wait', 'pause:A@6000 resume:A@90000'],
  ['tally', 'message-queue', 'stream-group', 'crash:redis1@1099 restart:redis1@1185'],
])('a true violation is still found, and told as %s in %s', async (key, id, variant, faults, params) => {
  const run = await withFaults(id, variant, faults, params)
  expect([run.verdict, run.reachedLimit]).toEqual(['violated', false])
  expect(run.story.map((beat) => beat.key)).toContain(key)
})
