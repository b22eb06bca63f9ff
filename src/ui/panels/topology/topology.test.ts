import { expect, test } from 'vitest'
import {
  cluster,
  independentMasters,
  lockService,
  serverLanes,
  withSentinels,
} from '../../../scenario/topology.ts'
import { faultsAt } from '../../pictures/timeline/scene/lanes.ts'
import { runOf } from '../../pictures/timeline/testing/runs.ts'
import { placeLanes, WIDTH } from './places.ts'
import { cardOf, flightsAt, linksAt } from './snapshot.ts'
import { en } from './text.en.ts'

const { trace } = await runOf('lock-loss')
const links = (atUs) => linksAt(trace, faultsAt(trace, atUs), atUs)
const linesOf = (name, atUs) => cardOf(trace, faultsAt(trace, atUs), { name, kind: 'redis' }, atUs, en).lines

test('before the crash, the lock is on its way to both replicas over lagging links', () => {
  expect(links(50_000)).toEqual(
    ['redis2', 'redis3'].map((to) => ({ from: 'redis1', to, state: 'up', lagMs: 500 })),
  )
  expect(flightsAt(trace, 50_000).map(({ message }) => message.peer)).toEqual(
    expect.arrayContaining(['redis2', 'redis3']),
  )
})

test('the crash breaks the links, and the failover makes a new one', () => {
  expect(linesOf('redis1', 200_000)).toEqual([en.states.down])
  expect(links(200_000).map(({ state }) => state)).toEqual(['broken', 'broken'])
  const promoted = trace.logs('+promoted-slave')[0].detail.about
  expect(linesOf(promoted, trace.data.endUs)[0]).toBe('master')
  expect(links(trace.data.endUs)).toMatchObject([{ from: promoted, state: 'up', lagMs: 0 }])
})

test.each([
  independentMasters(1),
  independentMasters(5),
  independentMasters(12),
  withSentinels(1000),
  withSentinels(1000, 9),
  lockService(),
])('boxes stay apart and inside the panel, in layout %#', (topology) => {
  const lanes = [{ name: 'A', kind: 'client' }, ...serverLanes(topology), { name: 'db', kind: 'database' }]
  const { places, height } = placeLanes(lanes, true)
  const collide = (one, other) =>
    one !== other &&
    Math.abs(one.x - other.x) < (one.width + other.width) / 2 &&
    Math.abs(one.y - other.y) < (one.height + other.height) / 2
  expect(places).toHaveLength(lanes.length)
  expect(places.filter((one) => places.some((other) => collide(one, other)))).toEqual([])
  expect(places.filter((box) => box.x + box.width / 2 > WIDTH || box.y + box.height / 2 > height)).toEqual([])
})

test.each([3, 4, 6, 8])('each of %d masters stands right over its replica', (shards) => {
  const topology = cluster({ shards })
  const { places } = placeLanes(serverLanes(topology), true, shards)
  const placeOf = (name) => places.find(({ lane }) => lane.name === name)
  const offsets = topology.nodes
    .slice(shards)
    .map(({ name, replicaOf }) => [
      placeOf(name).x - placeOf(replicaOf).x,
      placeOf(name).y - placeOf(replicaOf).y,
    ])
  expect(offsets).toEqual(Array.from({ length: shards }, () => [0, 80]))
})
