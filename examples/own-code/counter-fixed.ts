import assert from 'node:assert/strict'
import { defineScenario, single, type Context } from 'faultline'
import Redis from 'ioredis'

async function like({ me, servers, params, sleep, note }: Context) {
  const redis = new Redis(servers.master, { maxRetriesPerRequest: null }).on('error', () => {})
  for (let i = 0; i < params.likes; i++) {
    // Each like has an id, so sending it twice counts it once.
    const id = `${me}:${i}`
    await redis.sadd('likes', id)
    note('liked', id)
    await sleep(10)
  }
}

export default defineScenario({
  topology: single({ config: { appendonly: 'yes', appendfsync: 'always' } }),
  params: { likes: 100 },
  clients: { A: like, B: like },
  async verify({ servers, notes }) {
    const likes = new Set(notes.map(({ value }) => value))
    assert.equal(await new Redis(servers.master).scard('likes'), likes.size)
  },
})
