// Random fault schedules, with writers going. FAULTLINE_SEED is the first seed, and FAULTLINE_SCHEDULES their number.
import { describe, expect, test } from 'vitest'
import { parseInfo } from '../resp/info.ts'
import { isArray } from '../resp/reply.ts'
import { configured, withReplicas, withSentinels } from '../scenario/topology.ts'
import { Outage } from './testing/outage.ts'

const FIRST_SEED = Number(process.env.FAULTLINE_SEED ?? 1)
const SCHEDULES = Number(process.env.FAULTLINE_SCHEDULES ?? 25)
const SEEDS = Array.from({ length: SCHEDULES }, (_, index) => FIRST_SEED + index)
const FAULTS = ['crash', 'power-cut', 'pause', 'partition', 'partition', 'lag', 'heal']
// The small backlog forces full copies, and the files bring old data back at a restart.
const CONFIGS = [
  {},
  { 'repl-backlog-size': '16384', 'repl-timeout': '12' },
  { appendonly: 'yes' },
  { save: '1 1' },
]
const SNAPSHOT = ['MULTI', 'INFO replication', 'MGET count last', 'SELECT 1', 'MGET count last', 'EXEC']
/** Longer than a TILT, a failover and a demotion in a row. */
const SETTLE_MS = 100_000

/** A node's place in its history and its data, read in one instant. */
function look(outage, name, onView) {
  outage.send(name, SNAPSHOT, (reply) => {
    if (isArray(reply))
      onView({ name, ...Object.fromEntries(parseInfo(reply[0])), data: JSON.stringify([reply[1], reply[3]]) })
  })
}

/** Any node that takes a write gets some, so a stale master's data drifts away. */
function write(outage) {
  const last = `${outage.nowMs}`.padEnd(200, '.')
  const writes = outage.pick([
    ['INCR count'],
    [`SET last ${last}`],
    ['MULTI', 'INCR count', 'DEL last', 'EXEC'],
  ])
  for (const name of outage.nodes) outage.send(name, [`SELECT ${outage.random.below(2)}`, ...writes])
}

function stage(topology, seed) {
  const outage = new Outage(configured(topology, CONFIGS[seed % CONFIGS.length]), seed)
  const views = []
  let isBusy = true
  outage.every(150, () => {
    write(outage)
    for (const name of outage.nodes) look(outage, name, (view) => views.push(view))
    return isBusy
  })
  for (let count = outage.random.between(2, 12); count > 0; count--) {
    outage.injectAtRandom(FAULTS)
    outage.wait(outage.random.below(outage.pick([200, 2000, 6000])))
  }
  outage.mend()
  outage.wait(2000)
  isBusy = false
  outage.wait(SETTLE_MS)

  const ends = []
  const named = []
  for (const name of outage.nodes) look(outage, name, (view) => ends.push(view))
  for (const name of topology.sentinels?.names ?? [])
    outage.send(name, ['SENTINEL get-master-addr-by-name mymaster'], ([master]) => named.push(master))
  outage.wait(100)
  const why = `seed ${seed}, faults ${JSON.stringify(outage.faults)}`
  return { views: [...views, ...ends], ends, named, trace: outage.finish(), why }
}

function expectOneDataPerOffset({ views, why }) {
  const seen = new Map()
  // With no backlog, Redis does not count writes, and takes a new id once it starts to.
  for (const view of views.filter((each) => each.repl_backlog_active === '1')) {
    const place = `${view.master_replid} ${view.master_repl_offset}`
    if (!seen.has(place)) seen.set(place, view)
    const first = seen.get(place)
    if (view.data !== first.data) expect(view, `equal id and offset, equal data: ${why}`).toEqual(first)
  }
}

function expectOneMaster({ ends, named, why }) {
  const masters = ends.filter(({ role }) => role === 'master')
  expect(
    masters.map(({ name }) => name),
    `one master: ${why}`,
  ).toHaveLength(1)
  const [master] = masters
  expect(ends, `every node answers: ${why}`).toHaveLength(3)
  for (const replica of ends.filter((view) => view !== master)) {
    const linked = { master_host: master.name, master_link_status: 'up', data: master.data }
    expect(replica, `replicas follow: ${why}`).toMatchObject(linked)
  }
  for (const name of named) expect(name, `Sentinels agree: ${why}`).toBe(master.name)
}

/** Returns how many elections were won. */
function expectFairElections({ trace, why }) {
  const epochAt = ({ lane, atUs }) => trace.latest('sentinel', lane, atUs).detail.epoch
  const latest = (name, { lane, atUs }) =>
    trace.logs(name).findLast((event) => event.lane === lane && event.atUs <= atUs)
  const wins = trace.logs('+elected-leader')
  const epochs = wins.map((win) => epochAt(latest('+try-failover', win)))
  expect(new Set(epochs).size, `one leader in an epoch: ${why}`).toBe(wins.length)
  for (const [index, win] of wins.entries()) {
    const votes = trace
      .logs('+vote-for-leader')
      .filter(
        (vote) => vote.detail.about === win.lane && vote.atUs <= win.atUs && epochAt(vote) >= epochs[index],
      )
    expect(new Set(votes.map(({ lane }) => lane)).size, `a majority: ${why}`).toBeGreaterThan(1)
  }
  for (const order of trace.logs('+failover-state-wait-promotion')) {
    const wonAtUs = latest('+elected-leader', order)?.atUs ?? -1
    expect(wonAtUs, `only a leader promotes: ${why}`).toBeGreaterThanOrEqual(
      latest('+try-failover', order).atUs,
    )
  }
  return wins.length
}

describe('under random faults', () => {
  test.each(SEEDS)('a master and two replicas keep their guarantees on seed %i', (seed) => {
    const run = stage(withReplicas(2), seed)
    expectOneDataPerOffset(run)
    expectOneMaster(run)
  })

  test.each(SEEDS)('Sentinels keep their guarantees on seed %i', (seed) => {
    const run = stage(withSentinels(1000), seed)
    expectOneDataPerOffset(run)
    expectFairElections(run)
    expectOneMaster(run)
  })

  test('the schedules are harsh enough to cause elections', () => {
    const wins = [1, 2, 3, 4, 5, 6, 7, 8].map((seed) => expectFairElections(stage(withSentinels(1000), seed)))
    expect(wins.filter((count) => count > 0).length).toBeGreaterThan(1)
  })
})
