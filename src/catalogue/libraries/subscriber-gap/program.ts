import assert from 'node:assert/strict'
import { defineScenario, single, type Context } from 'faultline'
import Redis from 'ioredis'

const OPTIONS = { maxRetriesPerRequest: null }

async function producer({ servers, params, sleep, note }: Context) {
  const redis = new Redis({ ...servers.master, ...OPTIONS }).on('error', () => {})
  for (let order = 1; order <= params.messages; order++) {
    await sleep(300)
    await redis.publish('orders', String(order))
    note('sent', order)
  }
}

async function follower({ servers, note }: Context) {
  const redis = new Redis({ ...servers.master, ...OPTIONS }).on('error', () => {})
  // After it reconnects, ioredis subscribes again by itself.
  redis.on('message', (_channel, order) => note('received', Number(order)))
  await redis.subscribe('orders')
}

export default defineScenario({
  title: 'A subscriber misses messages',
  topology: single({ config: { appendonly: 'yes', appendfsync: 'always' } }),
  params: { messages: 8 },
  clients: { producer, follower },
  limitMs: 30_000,
  async verify({ notes, sleep }) {
    await sleep(500)
    const orders = (name: string) => notes.filter((each) => each.name === name).map(({ value }) => value)
    const missed = orders('sent').filter((order) => !orders('received').includes(order))
    assert.ok(missed.length === 0, `these messages never arrived: ${missed.join(', ')}`)
  },
})
