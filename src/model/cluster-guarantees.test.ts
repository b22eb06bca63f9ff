// Random fault schedules, with writers going. FAULTLINE_SEED is the first seed, and FAULTLINE_SCHEDULES their number.
import { expect, test } from 'vitest'
import { parseInfo } from '../resp/info.ts'
import { SLOT_COUNT } from '../resp/slot.ts'
import { cluster, configured } from '../scenario/topology.ts'
import { KEY_OF } from './testing/cluster.ts'
import { Outage } from './testing/outage.ts'

const FIRST_SEED = Number(process.env.FAULTLINE_SEED ?? 1)
const SCHEDULES = Number(process.env.FAULTLINE_SCHEDULES ?? 16)
const SEEDS = Array.from({ length: SCHEDULES }, (_, index) => FIRST_SEED + index)
const FAULTS = ['crash', 'power-cut', 'pause', 'partition', 'partition', 'lag', 'heal']
const CONFIGS = [{}, { appendonly: 'yes' }, { 'cluster-require-full-coverage': 'no' }]
const KEYS = Object.values(KEY_OF)
const RIVAL = { name: 'redis7', replicaOf: 'redis1' }
const SETTLE_MS = 25_000

function stage(seed) {
  const base = cluster()
  const topology = seed % 2 ? base : { ...base, nodes: [...base.nodes, RIVAL] }
  const outage = new Outage(configured(topology, CONFIGS[seed % CONFIGS.length]), seed)
  let isBusy = true
  outage.every(200, () => {
    for (const name of outage.nodes)
      outage.send(
        name,
        KEYS.map((key) => `INCR ${key}`),
      )
    return isBusy
  })
  for (let count = outage.random.between(2, 12); count > 0; count--) {
    if (outage.random.below(8) > 0) outage.injectAtRandom(FAULTS)
    else outage.send(outage.pick(outage.nodes), [outage.pick(['CLUSTER FAILOVER', 'CLUSTER FAILOVER FORCE'])])
    outage.wait(outage.random.below(outage.pick([200, 2000, 6000])))
  }
  outage.mend()
  outage.wait(2000)
  isBusy = false
  outage.wait(SETTLE_MS)

  const ends = Object.fromEntries(outage.nodes.map((name) => [name, { values: {} }]))
  for (const [name, end] of Object.entries(ends)) {
    outage.send(name, ['INFO replication'], (info) => Object.assign(end, Object.fromEntries(parseInfo(info))))
    for (const key of KEYS)
      outage.send(name, ['READONLY', `GET ${key}`], (value) => (end.values[key] = value))
  }
  outage.wait(100)
  return { ends, trace: outage.finish(), why: `seed ${seed}, faults ${JSON.stringify(outage.faults)}` }
}

/** Returns how many promotions there were. */
function expectFairElections({ trace, why }) {
  const votes = trace.all('control').filter(({ text }) => text.startsWith('FAILOVER_AUTH_ACK'))
  const ballots = votes.map(({ lane, text }) => `${lane} ${text}`)
  expect(new Set(ballots).size, `one vote a master in an epoch: ${why}`).toBe(ballots.length)
  const epochs = trace.logs('cluster-promoted').map(({ id, lane, atUs }) => {
    const bid = trace.logs('cluster-election').findLast((event) => event.lane === lane && event.id < id)
    const { epoch } = trace.all('cluster', lane).find((state) => state.id > bid.id).detail
    const received = votes.filter(
      (vote) =>
        vote.peer === lane && vote.fate === 'done' && vote.endUs <= atUs && vote.text.endsWith(` ${epoch})`),
    )
    const fromMasters = received.filter((vote) =>
      trace
        .all('cluster', vote.lane)
        .findLast((state) => state.id < vote.id)
        .detail.owners.some(({ node }) => node === vote.lane),
    )
    expect(fromMasters.length, `a majority of masters: ${why}`).toBeGreaterThan(1)
    return epoch
  })
  expect(new Set(epochs).size, `one promotion in an epoch: ${why}`).toBe(epochs.length)
  return epochs.length
}

/** Returns the owners that all agree on. */
function expectAgreement({ ends, trace, why }) {
  const views = Object.keys(ends).map((name) => trace.all('cluster', name).at(-1).detail)
  const [{ owners }] = views
  for (const view of views)
    expect(view, `one view: ${why}`).toMatchObject({ isOk: true, owners, suspected: [], failed: [] })
  const starts = [...owners.map(({ slots }) => slots[0]), SLOT_COUNT]
  expect(starts, `one owner a slot: ${why}`).toEqual([0, ...owners.map(({ slots }) => slots[1] + 1)])
  const masters = Object.keys(ends).filter((name) => ends[name].role === 'master')
  expect(masters, `masters are owners: ${why}`).toEqual(owners.map(({ node }) => node).toSorted())
  for (const end of Object.values(ends).filter(({ role }) => role !== 'master')) {
    const { values } = ends[end.master_host]
    expect(end, `replicas hold the same: ${why}`).toMatchObject({ master_link_status: 'up', values })
  }
  return owners
}

test.each(SEEDS)('a cluster keeps its guarantees under random faults on seed %i', (seed) => {
  const run = stage(seed)
  expectFairElections(run)
  expect(expectAgreement(run), `still three shards: ${run.why}`).toHaveLength(3)
})

test('the schedules are harsh enough to cause promotions', () => {
  const counts = [1, 2, 3, 4, 5, 6].map((seed) => expectFairElections(stage(seed)))
  expect(counts.filter((count) => count > 0).length).toBeGreaterThan(1)
})
