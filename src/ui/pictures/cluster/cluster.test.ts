import { expect, test } from 'vitest'
import {
  cluster,
  independentMasters,
  lockService,
  serverLanes,
  withReplicas,
  withSentinels,
} from '../../../scenario/topology.ts'
import { runOf, runOfScript } from '../timeline/testing/runs.ts'
import { cardsAt, rowCountOf } from './cards.ts'
import { clusterPacing } from './pacing.ts'
import { islandsOf, overlap, placeLanes } from './places.ts'
import { en } from './text.en.ts'
import { flightsAt, linksAt } from './traffic.ts'

const run = await runOf('lock-loss')
const { trace } = run
const cardAt = (name, atUs) =>
  cardsAt({ run, atUs, shows: () => true, text: en }, [{ name, kind: 'redis' }])[0]
const copyAt = (atUs) =>
  flightsAt(trace, atUs, atUs).find(
    ({ message }) => message.kind === 'replication' && message.peer === 'redis2',
  )

test('the lock crawls over a lagging link, and dies where the crash finds it', () => {
  expect(linksAt(trace, 50_000)).toEqual(
    ['redis2', 'redis3'].map((to) => ({ from: 'redis1', to, state: 'up', lagMs: 500 })),
  )
  expect(copyAt(50_000)).toMatchObject({ state: 'moving', share: expect.closeTo(0.1, 1) })
  expect(copyAt(trace.data.endUs)).toMatchObject({ state: 'lost', share: expect.closeTo(0.2, 1) })
})

test('the crash breaks the links, and the failover makes a new one', () => {
  expect(cardAt('redis1', 200_000)).toMatchObject({ tag: en.states.down, isStopped: true })
  expect(linksAt(trace, 200_000).map(({ state }) => state)).toEqual(['broken', 'broken'])
  const promoted = trace.logs('+promoted-slave')[0].detail.about
  expect(cardAt(promoted, trace.data.endUs).role).toBe('master')
  expect(linksAt(trace, trace.data.endUs)).toMatchObject([{ from: promoted, state: 'up', lagMs: 0 }])
})

test('a framing is paced over its own stretch, and its first command is seen to travel', () => {
  const framing = { lanes: ['A', 'redis1', 'redis2'], fromUs: 0, toUs: 300_000, hidesFuture: true }
  const { shareAt, usAt, stopsUs, playMs } = clusterPacing(run, framing)
  expect([usAt(0), usAt(1), stopsUs[0], stopsUs.at(-1)]).toEqual([0, 300_000, 0, 300_000])
  const { atUs, endUs } = trace.all('command', 'A')[0]
  expect((shareAt(endUs) - shareAt(atUs)) * playMs).toBeGreaterThan(500)
})

test.each(['cluster-reshard'])('no card of %s outgrows its height', async (id) => {
  const run = await runOf(id)
  const { lanes } = run.trace.data
  const shows = () => true
  for (const atUs of run.judgement.story.map((beat) => beat.atUs)) {
    const cards = cardsAt({ run, atUs, shows, text: en }, lanes)
    expect(lanes.filter((lane, index) => cards[index].rows.length > rowCountOf(run, lane, shows))).toEqual([])
  }
})

function placesOf(topology, widthPx) {
  const lanes = [{ name: 'A', kind: 'client' }, ...serverLanes(topology), { name: 'db', kind: 'database' }]
  const masters = topology.members?.length ?? topology.nodes.filter(({ replicaOf }) => !replicaOf).length
  return { lanes, ...placeLanes(lanes, { widthPx, gapPx: 48, heightOf: () => 60, masters }) }
}

test.each([
  independentMasters(1),
  independentMasters(12),
  withReplicas(16),
  withSentinels(1000, 9),
  cluster({ shards: 8 }),
  lockService(),
])('cards stay apart and inside the picture, in layout %#', (topology) => {
  for (const widthPx of [280, 340, 520, 900]) {
    const { lanes, places, heightPx } = placesOf(topology, widthPx)
    expect(places).toHaveLength(lanes.length)
    expect(places.filter((one) => places.some((other) => one !== other && overlap(one, other)))).toEqual([])
    expect(
      places.filter((box) => box.x + box.width / 2 > widthPx || box.y + box.height / 2 > heightPx),
    ).toEqual([])
  }
})

test.each([3, 4, 6, 8])('each of %d masters stands right over its replica', (shards) => {
  const topology = cluster({ shards })
  const { places } = placesOf(topology, 380)
  const placeOf = (name) => places.find(({ lane }) => lane.name === name)
  for (const { name, replicaOf } of topology.nodes.slice(shards))
    expect(places.find(({ x, y }) => x === placeOf(replicaOf).x && y > placeOf(replicaOf).y)).toBe(
      placeOf(name),
    )
})

test('a partition is drawn round its own nodes and no others', () => {
  const { places } = placesOf(withSentinels(1000), 520)
  const names = ['redis2', 'redis3', 'sentinel1']
  const islands = islandsOf(names, places)
  const inside = places.filter((place) => islands.some((island) => overlap(island, place)))
  expect(inside.map(({ lane }) => lane.name)).toEqual(names)
})

test('a partition holds up what crosses it, but not a client that it does not name', async () => {
  const { trace } = await runOfScript(
    '@topology replicas 1\n@partition redis1\nSET k v\n@sleep 100ms\n@heal\n@sleep 10ms',
  )
  const flights = flightsAt(trace, 50_000, 0).filter(({ message }) => message.kind !== 'heartbeat')
  expect(flights).toMatchObject([{ message: { peer: 'redis2' }, state: 'held', share: 0.5 }])
  expect(linksAt(trace, 50_000)).toMatchObject([{ state: 'cut' }])
})
