import { expect, test } from 'vitest'
import { sleep } from '../scenario/program.ts'
import { singleNode } from '../scenario/topology.ts'
import { runOnModel } from './run.ts'

const run = (clients, faults = []) =>
  runOnModel({ topology: singleNode(), clients, faults, limitMs: 60_000 }, { seed: 1 })

/** A subscribes and reads four times. B publishes once at 1 s, and twice at 2 s. */
async function listen(faults) {
  const seen = []
  function* A({ redis, elapsedMs }) {
    const news = yield* redis.subscribe('news')
    for (let count = 0; count < 4; count++) {
      const message = yield* news.next(7000)
      seen.push([Math.round(elapsedMs() / 1000), message, news.isOpen])
    }
  }
  function* B({ redis }) {
    yield* sleep(1000)
    yield* redis.call('PUBLISH', 'news', 'a')
    yield* sleep(1000)
    yield* redis.pipeline(['b', 'c'].map((message) => ['PUBLISH', 'news', message]))
  }
  await run({ A, B }, faults)
  return seen
}

test('a subscriber gets messages in order, and null when its wait runs out', async () => {
  expect(await listen()).toEqual([
    [1, 'a', true],
    [2, 'b', true],
    [2, 'c', true],
    [9, null, true],
  ])
})

test('a wait ends when the connection does', async () => {
  const seen = await listen([{ atMs: 1200, kind: 'crash', target: 'redis1' }])
  expect(seen.slice(0, 2)).toEqual([
    [1, 'a', true],
    [1, null, false],
  ])
})

test('a subscription to a dead node comes back closed', async () => {
  const seen = await listen([{ atMs: 0, kind: 'crash', target: 'redis1' }])
  expect(seen[0]).toEqual([0, null, false])
})

test('a blocking command outlasts the usual timeout, and holds up no other command', async () => {
  const seen = []
  function* push(redis) {
    yield* sleep(8000)
    yield* redis.call('LPUSH', 'jobs', 'a')
  }
  function* A({ redis, spawn }) {
    spawn(push(redis))
    seen.push(yield* redis.blocking(10_000).call('BRPOP', 'jobs', 10))
  }
  await run({ A })
  expect(seen).toEqual([['jobs', 'a']])
})
