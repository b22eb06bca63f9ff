import assert from 'node:assert/strict'
import { defineScenario, single, type Context } from 'faultline'
import Redis from 'ioredis'

function connect({ servers }: Context) {
  return new Redis(servers.master, { maxRetriesPerRequest: null }).on('error', () => {})
}

/** Keeps the price in memory, and reads it again when it hears of a change. */
function shop(context: Context) {
  const [redis, news] = [connect(context), connect(context)]
  const refresh = async () => context.note('cached', await redis.get('price'))
  // What was published while the connection was down is gone, so each new subscription is followed by a read.
  const follow = () => news.subscribe('changed').then(refresh)
  news.on('message', refresh).on('ready', follow)
}

async function admin(context: Context) {
  const redis = connect(context)
  for (const price of [10, 12]) {
    await context.sleep(200)
    await redis.set('price', price)
    await redis.publish('changed', 'price')
  }
}

export default defineScenario({
  title: 'A price cached in memory, and read again after a reconnect',
  topology: single({ config: { appendonly: 'yes', appendfsync: 'always' } }),
  clients: { shop, admin },
  async verify(context) {
    // ioredis may take 10 s to give up a dial, and 2 s more to try again.
    await context.sleep(15_000)
    assert.equal(context.notes.at(-1)?.value, await connect(context).get('price'))
  },
})
