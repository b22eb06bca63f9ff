import assert from 'node:assert/strict'
import { defineScenario, single, type Context } from 'faultline'
import Redis from 'ioredis'

async function shop({ servers, params, sleep, note }: Context) {
  const redis = new Redis(servers.master).on('error', () => {})

  async function answer(request: number) {
    note('asked', request)
    // An error counts as a miss, so the shop should do without its cache.
    const cached = await redis.get('price').catch(() => null)
    if (cached === null) {
      await sleep(50) // The database.
      redis.set('price', 42).catch(() => {})
    }
    note('answered', request)
  }

  const answers = []
  for (let request = 1; request <= params.requests; request++) {
    await sleep(500)
    answers.push(answer(request))
  }
  await Promise.all(answers)
}

export default defineScenario({
  title: 'Requests wait for a cache that is down',
  topology: single(),
  params: { requests: 10, deadlineMs: 1000 },
  clients: { shop },
  limitMs: 60_000,
  verify({ notes, params }) {
    for (const { value, atMs } of notes.filter(({ name }) => name === 'answered')) {
      const asked = notes.findLast(
        (each) => each.name === 'asked' && each.value === value && each.atMs <= atMs,
      )!
      const waitedMs = Math.round(atMs - asked.atMs)
      assert.ok(waitedMs <= params.deadlineMs, `request ${Number(value)} waited for ${waitedMs} ms`)
    }
  },
})
