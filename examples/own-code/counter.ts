import assert from 'node:assert/strict'
import { defineScenario, single, type Context } from 'faultline'
import Redis from 'ioredis'

async function like({ servers, params, sleep, note }: Context) {
  const redis = new Redis(servers.master).on('error', () => {})
  for (let i = 0; i < params.likes; i++) {
    await redis.incr('likes')
    note('liked')
    await sleep(10)
  }
}

export default defineScenario({
  topology: single(),
  params: { likes: 100 },
  clients: { A: like, B: like },
  async verify({ servers, notes }) {
    assert.equal(Number(await new Redis(servers.master).get('likes')), notes.length)
  },
})
