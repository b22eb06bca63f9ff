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
import { placeLabels } from './labels.ts'
import { overlap, placeLanes, routeBetween } from './places.ts'
import { sideOf } from './side.tsx'
import { clusterViewAt } from './slot-ring.tsx'
import { en } from './text.en.ts'
import { flightsAt, linksAt, streamsAt } from './traffic.ts'
import { fateOf } from './wires.tsx'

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

test('only a copy is lost, and of the requests that fail only the latest stays in sight', () => {
  const lost = flightsAt(trace, 1_000_000, 0).filter(({ state }) => state === 'lost')
  expect(lost.map((flight) => `${flight.message.lane} ${fateOf(flight)}`)).toEqual([
    'redis1 lost',
    'redis1 lost',
    'B unanswered',
  ])
})

test('steady requests end when their sender turns to another server', () => {
  const turn = trace.all('command', 'B').find(({ peer }) => peer !== 'redis1')
  const peersAt = (atUs) => streamsAt(trace, atUs).map(({ latest }) => latest.peer)
  expect([peersAt(turn.atUs - 1), peersAt(turn.atUs)]).toEqual([['redis1'], []])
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

function placesOf(topology, widthPx, leftOut = []) {
  const lanes = [{ name: 'A', kind: 'client' }, ...serverLanes(topology), { name: 'db', kind: 'database' }]
  const masterOf = (lane) => topology.nodes.find(({ name }) => name === lane.name)?.replicaOf
  const shown = lanes.filter(({ name }) => !leftOut.includes(name))
  return { lanes, ...placeLanes(shown, { widthPx, gapPx: 48, heightOf: () => 60, masterOf }) }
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

test('a replica stands under its own master when the other replicas are left out', () => {
  const { places } = placesOf(cluster({}), 520, ['redis5', 'redis6'])
  const xOf = (name) => places.find(({ lane }) => lane.name === name).x
  expect(xOf('redis4')).toBe(xOf('redis1'))
})

test.each([
  [['redis2', 'redis3', 'sentinel1']],
  [['A', 'redis1']],
  [['A', 'redis2', 'redis1']],
  [['A', 'sentinel3']],
])('a partition of %j is one piece, round its own nodes and no others', (names) => {
  const { places } = placesOf(withSentinels(1000), 520)
  const { rooms, corridors } = sideOf(names, places)
  const inside = places.filter((place) => rooms.some((room) => overlap(room, place)))
  expect(inside.map(({ lane }) => lane.name)).toEqual(names)
  const bands = corridors.map(({ from, to }) => [from, to].map((end) => ({ ...end, width: 2, height: 2 })))
  const touch = (one, other) =>
    overlap(one, other) ||
    bands.some((ends) => [one, other].every((room) => ends.some((end) => overlap(end, room))))
  const reached = new Set(rooms.slice(0, 1))
  for (const room of reached) for (const other of rooms) if (touch(room, other)) reached.add(other)
  expect(reached.size).toBe(rooms.length)
})

test('a label with no room beside its message stands clear of the cards, and points at it', () => {
  const { places, heightPx } = placesOf(withReplicas(1), 340)
  const route = routeBetween(places.at(-2), places.at(-1), places)
  const label = { wordings: ['SET lock A: lost'], route, share: 0.2, kind: 'lost' }
  const [box] = placeLabels([label], { widthPx: 340, heightPx, fontPx: 12, obstacles: places, lines: [] })
  expect(places.filter((place) => overlap(place, box))).toEqual([])
  expect(box.pointsAt.y).toBeCloseTo(route.from.y)
})

test('the ring of most nodes shows a suspicion once most nodes have it', async () => {
  const { trace } = await runOfScript('@topology cluster\n@crash redis1\n@sleep 2s')
  const [first] = trace.logs('cluster-pfail')
  expect(clusterViewAt(trace, first.atUs, first.lane).state.suspected).toEqual(['redis1'])
  expect(clusterViewAt(trace, first.atUs).state.suspected).toEqual([])
})

test('a partition holds up what crosses it, but not a client that it does not name, and a write stands for what it holds', async () => {
  const { trace } = await runOfScript(
    '@topology replicas 1\n@partition redis1\nSET k v\nWAIT 1 10\n@sleep 100ms\n@heal\n@sleep 10ms',
  )
  const flights = flightsAt(trace, 50_000, 0).filter(({ message }) => message.kind !== 'heartbeat')
  expect(flights).toMatchObject([{ message: { peer: 'redis2', key: 'k' }, state: 'held', share: 0.5 }])
  expect(linksAt(trace, 50_000)).toMatchObject([{ state: 'cut' }])
})
