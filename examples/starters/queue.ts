// No job may be lost. Try to break it, and look for a job that leaves the list and is never done.
import assert from 'node:assert/strict'
import { defineScenario, single, type Context } from 'faultline'
import Redis from 'ioredis'

const connect = ({ servers }: Context) =>
  new Redis(servers.master, { maxRetriesPerRequest: null }).on('error', () => {})

async function shop(context: Context) {
  const redis = connect(context)
  for (let job = 1; job <= context.params.jobs; job++) await redis.rpush('jobs', job)
  context.note('I have queued every job.')
}

async function worker(context: Context) {
  const redis = connect(context)
  // BLPOP removes the only copy of a job, before the work is done.
  // Instead, BLMOVE it to the list `working`, and LREM it from there afterwards.
  for (let popped; (popped = await redis.blpop('jobs', 1));) {
    const job = popped[1]
    await context.sleep(context.params.workMs)
    await redis.sadd('done', job)
    context.note(`I have done job ${job}.`)
  }
}

export default defineScenario({
  title: 'A queue',
  topology: single({ config: { appendonly: 'yes', appendfsync: 'always' } }),
  params: { jobs: 3, workMs: 200 },
  clients: { shop, worker },
  async verify(context) {
    const redis = connect(context)
    const kept = [redis.smembers('done'), redis.lrange('jobs', 0, -1), redis.lrange('working', 0, -1)]
    const known = (await Promise.all(kept)).flat().map(Number)
    for (let job = 1; job <= context.params.jobs; job++) assert.ok(known.includes(job), `Job ${job} is lost.`)
  },
})
