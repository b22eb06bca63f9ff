import assert from 'node:assert/strict'
import { setTimeout as delay } from 'node:timers/promises'
import { defineScenario, single } from 'faultline'
import Redis from 'ioredis'
import { RateLimiterRedis } from 'rate-limiter-flexible'
import Redlock from 'redlock'

// A program whose one parameter that is not 0 picks what client B does. A case that fails does so on the line of its name's comment.

const connect = (options?: object) => new Redis(options).on('error', () => {})
const state: { loads: number } = await Promise.resolve({ loads: 0 })

const CASES = {
  overlap: ({ hold, sleep }) => hold('door', () => sleep(1)), // overlap
  asserts: async () => assert.equal(await connect().incr('n'), 2), // asserts
  throws: ({ sleep }) => sleep(1).then(() => JSON.parse('{}', () => fail('thrown'))),
  mistypes: async ({ sleep }) => (await sleep(1)).missing, // mistypes
  rejects: () => void connect().lpop('a', 'b', 'c'), // rejects
  rejectsLate() {
    process.nextTick(async () => {
      for (let count = 0; count < 100; count++) await Promise.resolve()
      throw new Error('late') // rejectsLate
    })
  },
  microtask: () => queueMicrotask(() => assert.fail('in a microtask')), // microtask
  emits() {
    const keys = connect().scanStream() // emits
    setTimeout(keys.emit.bind(keys, 'error', 'lost'), 1)
  },
  stuck: () => connect().blpop('never', 0), // stuck
  async handledInTick() {
    const rejected = Promise.reject(new Error('handled in time'))
    for (let count = 0; count < 5; count++) await new Promise((resolve) => process.nextTick(resolve))
    await rejected.catch(() => {})
  },
  listens({ note }) {
    process.on('unhandledRejection', (error) => note('heard', error.message))
    void Promise.reject(new Error('mine'))
  },
  async order({ note }) {
    await delay(1)
    setTimeout(() => {
      setImmediate(() => note('immediate'))
      void Promise.resolve()
        .then(() => process.nextTick(() => note('second tick')))
        .then(() => note('microtask'))
      process.nextTick(() => note('first tick'))
    })
  },
  async limits({ note }) {
    const storeClient = new Redis(process.env.REDIS_URL)
    const limiter = new RateLimiterRedis({ storeClient, points: 2, duration: 1 })
    for (let count = 0; count < 3; count++)
      note('left', await limiter.consume('me').catch((result) => result))
    await new Redlock([storeClient]).using(['key'], 1000, () => delay(1200))
  },
  facts({ note }) {
    const date = new Date(2020, 0, 2, 3)
    note('dates', [date, date.getHours(), new Date('2020-01-02T03:00'), new Date().getHours(), Date.now()])
    note('random', [Math.random(), crypto.randomUUID(), crypto.getRandomValues(new Uint8Array(2))])
    console.log('%s loads', ++state.loads, new Map([['é', Buffer.from('é')]]), typeof window)
  },
}

function fail(message: string) {
  throw new Error(message) // throws
}

export default defineScenario({
  topology: single(),
  params: Object.fromEntries(Object.keys(CASES).map((name) => [name, 0])),
  clients: {
    A: ({ hold, sleep }) => hold('door', () => sleep(20 + state.loads++)),
    B: (context) => CASES[Object.keys(CASES).find((name) => context.params[name])](context),
    C: ({ sleep }) => sleep(20),
  },
  limitMs: 3000,
})
