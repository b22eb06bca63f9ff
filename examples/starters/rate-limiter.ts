// Two gateways share one hourly limit. Try to break it, and count the requests that get in.
import assert from 'node:assert/strict'
import { defineScenario, single, type Context } from 'faultline'
import Redis from 'ioredis'
import { RateLimiterMemory, RateLimiterRedis } from 'rate-limiter-flexible'

const ADMITTED = 'I let a request in.'

async function gateway({ servers, params, sleep, note }: Context) {
  const storeClient = new Redis(servers.master, { commandTimeout: 200 }).on('error', () => {})
  const rule = { points: params.limit, duration: 3600 }
  // When Redis does not answer, each gateway counts in its own memory, from zero.
  // Remove the insuranceLimiter to keep the limit. An outage then turns everyone away.
  const limiter = new RateLimiterRedis({
    ...rule,
    storeClient,
    insuranceLimiter: new RateLimiterMemory(rule),
  })
  for (let i = 0; i < params.requests; i++) {
    await limiter.consume('ada').then(
      () => note(ADMITTED),
      () => note('I turn a request away.'),
    )
    await sleep(100)
  }
}

export default defineScenario({
  title: 'A rate limiter',
  topology: single({ config: { appendonly: 'yes', appendfsync: 'always' } }),
  params: { limit: 3, requests: 3 },
  clients: { A: gateway, B: gateway },
  verify({ params: { limit }, notes }) {
    const count = notes.filter(({ name }) => name === ADMITTED).length
    assert.ok(count <= limit, `The limit is ${limit}, but ${count} requests got in.`)
  },
})
