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
  return {
    views: [...views, ...ends],
    ends,
    named,
    trace: outage.finish(),
    faults: JSON.stringify(outage.faults),
  }
}

/** Each of these lists the guarantees that a run broke. */
function checkOffsets({ views }) {
  const dataAt = new Map()
  // With no backlog, Redis does not count writes, and takes a new id once it starts to.
  return views
    .filter((view) => view.repl_backlog_active === '1')
    .flatMap(({ name, data, master_replid: id, master_repl_offset: offset }) => {
      const place = `${id} ${offset}`
      if (!dataAt.has(place)) dataAt.set(place, data)
      return dataAt.get(place) === data ? [] : [`${name} has other data at ${place}`]
    })
}

function checkEnd({ ends, named }) {
  const masters = ends.filter(({ role }) => role === 'master')
  if (ends.length !== 3 || masters.length !== 1)
    return [`${masters.length} of ${ends.length} nodes end as master`]
  const [master] = masters
  const follows = (view) =>
    view.master_host === master.name && view.master_link_status === 'up' && view.data === master.data
  return [
    ...ends.filter((view) => view !== master && !follows(view)).map(({ name }) => `${name} ends out of sync`),
    ...named.filter((name) => name !== master.name).map((name) => `a Sentinel still names ${name}`),
  ]
}

function checkElections({ trace }) {
  const epochAt = ({ lane, atUs }) => trace.latest('sentinel', lane, atUs).detail.epoch
  const latest = (name, { lane, atUs }) =>
    trace.logs(name).findLast((event) => event.lane === lane && event.atUs <= atUs)
  const broken = []
  const wonEpochs = new Set()
  for (const win of trace.logs('+elected-leader')) {
    const epoch = epochAt(latest('+try-failover', win))
    if (wonEpochs.has(epoch)) broken.push(`epoch ${epoch} has two leaders`)
    wonEpochs.add(epoch)
    // A candidate that hears of a later epoch goes on to ask for votes in that one.
    const votes = trace
      .logs('+vote-for-leader')
      .filter((vote) => vote.detail.about === win.lane && vote.atUs <= win.atUs && epochAt(vote) >= epoch)
    if (new Set(votes.map(({ lane }) => lane)).size < 2)
      broken.push(`${win.lane} won epoch ${epoch} with no majority`)
  }
  for (const order of trace.logs('+failover-state-wait-promotion')) {
    const wonAtUs = latest('+elected-leader', order)?.atUs ?? -1
    if (wonAtUs < latest('+try-failover', order).atUs)
      broken.push(`${order.lane} promoted a replica unelected`)
  }
  return broken
}

describe('under random faults', () => {
  test.each(SEEDS)('a master and two replicas keep their guarantees on seed %i', (seed) => {
    const run = stage(withReplicas(2), seed)
    expect([...checkOffsets(run), ...checkEnd(run)], `seed ${seed}: ${run.faults}`).toEqual([])
  })

  test.each(SEEDS)('Sentinels keep their guarantees on seed %i', (seed) => {
    const run = stage(withSentinels(1000), seed)
    expect(
      [...checkOffsets(run), ...checkElections(run), ...checkEnd(run)],
      `seed ${seed}: ${run.faults}`,
    ).toEqual([])
  })

  test('the schedules are harsh enough to cause failovers', () => {
    const failsOver = (seed) => stage(withSentinels(1000), seed).trace.logs('+promoted-slave').length > 0
    expect([1, 2, 3, 4, 5, 6, 7, 8].filter(failsOver).length).toBeGreaterThan(1)
  })
})
