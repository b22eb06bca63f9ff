// Programs that meet publicly reported bugs. Each takes the library, so that a broken and a fixed version run the same code.
import assert from 'node:assert/strict'
import { defineScenario, sentinel, single } from 'faultline'

const PERSISTENT = { config: { appendonly: 'yes', appendfsync: 'always' } }
const ignore = () => {}

/** Whether it succeeds or fails, every command must come to an end. */
export function settles(Redis, options, topology = single()) {
  async function write({ servers, sleep }) {
    const { master, sentinels, masterName: name } = servers
    const redis = new Redis({ ...(sentinels.length > 0 ? { sentinels, name } : master), ...options })
    redis.on('error', ignore)
    for (let count = 0; count < 20; count++) {
      await redis.set('count', count).catch(ignore)
      await sleep(20)
    }
  }
  return defineScenario({ topology, clients: { A: write }, limitMs: 60_000 })
}

/** A subscriber that listens for errors must outlive any outage. */
export function subscribes(Redis) {
  async function listen({ servers, sleep }) {
    const redis = new Redis(servers.master).on('error', ignore)
    await redis.subscribe('news').catch(ignore)
    await sleep(1000)
  }
  return defineScenario({
    topology: single(),
    clients: { A: listen },
    verify: ({ sleep }) => sleep(1000),
  })
}

/** A script in a pipeline must work again once the server is back. */
export function pipelinesScript(Redis) {
  async function call({ servers, sleep }) {
    const redis = new Redis(servers.master).on('error', ignore)
    redis.defineCommand('one', { numberOfKeys: 0, lua: 'return 1' })
    for (let count = 0, missing = 0; count < 20; count++) {
      const replies = await redis.pipeline().one().exec().catch(ignore)
      missing = /NOSCRIPT/.test(replies?.[0]?.[0]?.message) ? missing + 1 : 0
      assert.ok(missing < 5, 'the script is never loaded again')
      await sleep(50)
    }
  }
  return defineScenario({ topology: single(), clients: { A: call }, limitMs: 60_000 })
}

/** A worker must take up a job that is added after the faults. */
export function worksOn({ Queue, Worker }, hasSentinels) {
  const connectionOf = ({ master, sentinels, masterName: name }) =>
    hasSentinels ? { sentinels, name } : master
  async function work({ servers, note, sleep }) {
    const connection = connectionOf(servers)
    new Worker('mail', async () => note('sent'), { connection }).on('error', ignore)
    await sleep(1000)
  }
  return defineScenario({
    topology: hasSentinels ? sentinel() : single(PERSISTENT),
    clients: { W: work },
    async verify({ servers, notes, sleep }) {
      await sleep(20_000)
      await new Queue('mail', { connection: connectionOf(servers) }).on('error', ignore).add('mail', {})
      for (let waits = 0; waits < 60 && notes.length === 0; waits++) await sleep(1000)
      assert.ok(notes.length > 0, 'the worker never works again')
    },
  })
}

/** Whoever loses a mutex to another client must be told. */
export function hearsOfLoss(Redis, { Mutex }) {
  async function work({ servers, me, note, sleep }) {
    const redis = new Redis({ ...servers.master, maxRetriesPerRequest: null }).on('error', ignore)
    const options = { lockTimeout: 2000, acquireTimeout: 3_600_000, onLockLost: () => note('lost') }
    const mutex = new Mutex(redis, 'report', { ...options, retryInterval: 200 })
    await sleep(me === 'A' ? 0 : 100)
    await mutex.acquire()
    note('entered')
    for (let step = 0; step < (me === 'A' ? 50 : 1); step++) await sleep(100)
    note('left')
    await mutex.release()
  }
  return defineScenario({
    topology: single(PERSISTENT),
    clients: { A: work, B: work },
    verify({ notes }) {
      const order = notes.map(({ client, name }) => `${client} ${name}`).join()
      const leftMs = (who) => notes.findLast(({ client }) => client === who).atMs
      const isUnheard = order === 'A entered,B entered,B left,A left' && leftMs('A') - leftMs('B') > 2000
      assert.ok(!isUnheard, 'A was never told that B had held the mutex')
    },
  })
}
