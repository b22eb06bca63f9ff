import assert from 'node:assert/strict'
import { ignore, inRounds, ioredisFor, kindOf, nodeRedisFor, ROUNDS, valuesOf } from './common.ts'

/** Keys of every master of a Cluster. */
const keyOf = (round) => `key:${round}`

async function checkKeys(redis, notes) {
  for (let round = 0; round < ROUNDS; round++) assert.equal(await redis.get(keyOf(round)), `值${round}`)
  assert.ok(valuesOf(notes, 'heard').includes(String(ROUNDS - 1)), 'The subscriber missed the last message')
}

export function ioredis(Redis) {
  return {
    clients: {
      async A(context) {
        const redis = ioredisFor(Redis, context.servers)
        redis.defineCommand('read', { numberOfKeys: 1, lua: "return redis.call('get', KEYS[1])" })
        await inRounds(context, async (round) => {
          const key = keyOf(round)
          await redis.multi().set(key, `值${round}`).pexpire(key, 600_000).exec()
          assert.equal(await redis.read(key), `值${round}`)
          await redis.publish('news', round)
        })
      },
      async B({ servers, note }) {
        const redis = ioredisFor(Redis, servers)
        await redis.on('message', (_, message) => note('heard', message)).subscribe('news')
      },
    },
    verify: ({ servers, notes }) => checkKeys(ioredisFor(Redis, servers), notes),
  }
}

export function nodeRedis(library, writerFor = (servers) => nodeRedisFor(library, servers)) {
  const connected = async (client) => {
    await client.connect()
    return client
  }
  return {
    clients: {
      async A(context) {
        const redis = await connected(writerFor(context.servers))
        await inRounds(context, async (round) => {
          const key = keyOf(round)
          await redis.multi().set(key, `值${round}`).pExpire(key, 600_000).exec()
          assert.equal(await redis.eval("return redis.call('get', KEYS[1])", { keys: [key] }), `值${round}`)
          await redis.publish('news', String(round))
        })
      },
      async B({ servers, note }) {
        const redis = await connected(nodeRedisFor(library, servers))
        await redis.subscribe('news', (message) => note('heard', message))
      },
    },
    verify: async ({ servers, notes }) => checkKeys(await connected(nodeRedisFor(library, servers)), notes),
  }
}

export function nodeRedisPool(library) {
  return nodeRedis(library, ({ master }) => library.createClientPool({ socket: master }).on('error', ignore))
}

function queue({ produce, consume }) {
  return {
    clients: {
      A: (context) => inRounds(context, produce(context.servers)),
      B: ({ servers, note, sleep }) =>
        void consume(servers, async ({ data }) => {
          await sleep(50)
          note('worked', data.round)
        }),
    },
    async verify({ notes, sleep }) {
      while (new Set(valuesOf(notes, 'worked')).size < ROUNDS) await sleep(1000)
    },
  }
}

/** In a Cluster, a queue's keys must share a slot. */
const QUEUE = '{mail}'

export function bullmq({ Queue, Worker }, Redis) {
  const options = (servers) => ({ connection: ioredisFor(Redis, servers, { maxRetriesPerRequest: null }) })
  return queue({
    produce(servers) {
      const mail = new Queue(QUEUE, options(servers)).on('error', ignore)
      return (round) => mail.add('send', { round }, { delay: (round % 2) * 100, priority: round % 3 })
    },
    consume: (servers, work) => new Worker(QUEUE, work, options(servers)).on('error', ignore),
  })
}

export function bull(Bull, Redis) {
  const open = (servers) => {
    const options = {
      single: { redis: servers.master },
      sentinel: { redis: { sentinels: servers.sentinels, name: servers.masterName } },
      cluster: { createClient: () => ioredisFor(Redis, servers) },
    }
    return new Bull(QUEUE, options[kindOf(servers)]).on('error', ignore)
  }
  return queue({
    produce(servers) {
      const mail = open(servers)
      return (round) => mail.add({ round }, { delay: (round % 2) * 100, priority: round % 3 })
    },
    consume: (servers, work) => open(servers).process(work),
  })
}

/** `lockOn` takes the clients, and gives a function that acquires the lock and gives what releases it. */
function lock(Redis, lockOn) {
  const contend = (context) => {
    const { servers, hold, sleep } = context
    const clients =
      kindOf(servers) === 'independent'
        ? servers.nodes.map((node) => new Redis(node).on('error', ignore))
        : [ioredisFor(Redis, servers)]
    const acquire = lockOn(clients)
    return inRounds(context, async () => {
      const release = await acquire()
      await hold('invoice', () => sleep(20))
      await release()
    })
  }
  return { clients: { A: contend, B: contend } }
}

export function redlock(Redlock, Redis) {
  return lock(Redis, (clients) => {
    const locks = new Redlock(clients).on('error', ignore)
    return async () => {
      const held = await locks.acquire(['invoice'], 5000)
      return () => locks.release(held)
    }
  })
}

export function redisSemaphore({ Mutex, RedlockMutex }, Redis) {
  return lock(Redis, (clients) => async () => {
    const mutex = clients.length > 1 ? new RedlockMutex(clients, 'invoice') : new Mutex(clients[0], 'invoice')
    await mutex.acquire()
    return () => mutex.release()
  })
}

const POINTS = 5

function rateLimiter({ RateLimiterRedis }, storeFor) {
  const call = async (context) => {
    const limiter = new RateLimiterRedis({
      ...(await storeFor(context.servers)),
      points: POINTS,
      duration: 600,
    })
    await inRounds(context, () =>
      limiter.consume('user').then(
        () => context.note('allowed'),
        (refusal) => {
          if (refusal instanceof Error) throw refusal
        },
      ),
    )
  }
  return {
    clients: { A: call, B: call },
    verify: ({ notes }) => assert.equal(valuesOf(notes, 'allowed').length, POINTS),
  }
}

export function limiterOnIoredis(limiters, Redis) {
  return rateLimiter(limiters, (servers) => ({ storeClient: ioredisFor(Redis, servers) }))
}

export function limiterOnNodeRedis(limiters, library) {
  return rateLimiter(limiters, async (servers) => {
    const storeClient = nodeRedisFor(library, servers)
    await storeClient.connect()
    return { storeClient, useRedisPackage: true }
  })
}
