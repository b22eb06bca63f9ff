import { expect, test } from 'vitest'
import { loadScenario } from '../catalogue/index.ts'
import { formatFault } from '../faults/notation.ts'
import { planOf, resolveSetup } from './setup.ts'

const scenario = await loadScenario('lock-loss')
const setupWith = (...faults) => resolveSetup(scenario, { faults })

test('each kind of fault is read, put in order of time, and written back the same', () => {
  const faults = [
    'pause:A@1',
    'resume:A@2.005',
    'skew:B,-2000@3',
    'partition:redis2,sentinel1@4',
    'lag:A,redis3,0.5@5',
    'heal@6',
    'restart:redis1@200',
    'power-cut:redis1@300',
    'reset:A@310',
    'disk-full:redis2@320',
    'skew:redis2,60000@330',
    'partition:A,redis2@340',
  ]
  expect(setupWith(...faults.toReversed()).faults.map(formatFault)).toEqual(faults)
  expect(setupWith(' Crash: redis2 @1.5s').faults).toEqual([{ atMs: 1500, kind: 'crash', target: 'redis2' }])
})

test.each([
  ['crash:redis9@1', /redis9.*A, B, redis1, redis2, redis3, sentinel1/],
  ['crash:database@1', /no node or client "database"/],
  ['resume:redis2@1', /redis2 is not paused/],
  ['restart:redis1@50', /redis1 is not down/],
  ['pause:redis1@150', /redis1 is down/],
  ['power-cut:A@1', /A is a client/],
  ['reset:redis2@1', /redis2 is a server/],
  ['disk-full:sentinel1@1', /sentinel1 is no Redis data node/],
  ['lag:redis2,redis2,5@1', /two different/],
  ['crash:redis2', /is no fault.*crash:NAME@MS/],
  ['crash:redis2@-1', /is no fault/],
  ['crash:redis2@3600001', /is no fault.*3600000/],
  ['lag:redis1,redis2@1', /is no fault/],
])('%s is refused with its cause', (fault, message) => {
  expect(() => setupWith(fault)).toThrow(message)
})

test('the scenario’s own crash gives way to an earlier one of the same node', () => {
  const crashes = planOf(setupWith('crash:redis1@50')).faults.filter(({ kind }) => kind === 'crash')
  expect(crashes.map(formatFault)).toEqual(['crash:redis1@50'])
})
