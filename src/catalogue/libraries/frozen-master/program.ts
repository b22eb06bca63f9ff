import assert from 'node:assert/strict'
import { defineScenario, sentinel, type Context } from 'faultline'
import Redis from 'ioredis'

async function shop({ servers, params, sleep, note }: Context) {
  const redis = new Redis({
    sentinels: servers.sentinels,
    name: servers.masterName,
  }).on('error', () => {})
  for (let order = 1; order <= params.orders; order++) {
    await sleep(500)
    note('writing', order)
    // After an error, the shop tries again.
    while (!(await redis.set(`order:${order}`, 'paid').catch(() => null))) await sleep(500)
    note('written', order)
  }
}

export default defineScenario({
  title: 'Writes wait on a frozen master',
  topology: sentinel({ downAfterMs: 1000 }),
  params: { orders: 5, deadlineMs: 10_000 },
  clients: { shop },
  limitMs: 30_000,
  verify({ notes, params }) {
    for (const { value, atMs } of notes.filter(({ name }) => name === 'written')) {
      const began = notes.findLast((each) => each.name === 'writing' && each.atMs <= atMs)!
      const waitedMs = Math.round(atMs - began.atMs)
      assert.ok(waitedMs <= params.deadlineMs, `order ${Number(value)} waited for ${waitedMs} ms`)
    }
  },
})
