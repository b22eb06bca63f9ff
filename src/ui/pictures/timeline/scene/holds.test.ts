import { expect, test } from 'vitest'
import { lockHolds } from '../../../../scenario/checkers/one-holder.ts'
import { EVENT_KINDS } from '../../../../trace/events.ts'
import { Trace } from '../../../../trace/trace.ts'
import { holdAt } from './lanes.ts'
import { runOf } from '../testing/runs.ts'

test.each([
  ['lock-pause', { variant: 'watchdog' }],
  ['lock-loss', { variant: 'zookeeper', faults: ['pause:A@5000', 'resume:A@35000'] }],
])('in %s, a frozen holder no longer has the lock once the next one gets it', async (id, choices) => {
  const { trace } = await runOf(id, choices)
  const [first, second] = lockHolds(trace)
  expect(holdAt(trace, first.lane, first.atUs)).toBe('holding')
  expect([first, second].map(({ lane }) => holdAt(trace, lane, second.atUs))).toEqual(['lapsed', 'holding'])
})

test('a lease that is renewed in time lasts, and without the servers’ keys it is only believed', async () => {
  const { trace, setup } = await runOf('lock-lease-overrun', { variant: 'watchdog' })
  const [{ lane, atUs, endUs }] = lockHolds(trace)
  expect(endUs - atUs).toBeGreaterThan(setup.params.leaseMs * 1000)
  expect(holdAt(trace, lane, endUs - 1)).toBe('holding')

  const [key, line] = ['key', 'line'].map((kind) => EVENT_KINDS.indexOf(kind))
  const kind = trace.data.columns.kind.map((code) => (code === key ? line : code))
  const blind = new Trace({ ...trace.data, columns: { ...trace.data.columns, kind } })
  expect(holdAt(blind, lane, endUs - 1)).toBe('believed')
})

test.each([
  ['single-node', {}, 1_000_000],
  ['single-node', { jumpMs: 8500 }, 1_500_000],
  ['redlock', {}, 1_000_000],
])('in %s with %j, a lease ends by the server’s clock, at %i µs', async (variant, params, endUs) => {
  const { trace } = await runOf('server-clock-jump', { variant, params })
  expect([endUs - 1, endUs].map((atUs) => holdAt(trace, 'A', atUs))).toEqual(['holding', 'lapsed'])
})
