// The cache is redis1, and redis2 plays the database. Try to break it, and look for a late SET.
import assert from 'node:assert/strict'
import { defineScenario, independent, type Context } from 'faultline'
import Redis from 'ioredis'

const connect = ({ servers }: Context) =>
  servers.nodes.map((node) => new Redis(node, { maxRetriesPerRequest: null }).on('error', () => {}))

async function reader(context: Context) {
  const [cache, database] = connect(context)
  if (await cache.get('price')) return
  const price = (await database.get('price')) ?? '10'
  context.note(`The cache is empty, and the database says ${price}.`)
  // If this lands after the DEL, the old price stays for good. Limit the harm with PX and staleMs.
  await cache.set('price', price)
  context.note(`I have cached the price ${price}.`)
}

async function writer(context: Context) {
  const [cache, database] = connect(context)
  await context.sleep(context.params.writeAtMs)
  await database.set('price', '12')
  await cache.del('price')
  context.note('I have raised the price to 12, and cleared the cache.')
}

export default defineScenario({
  title: 'Cache-aside',
  topology: independent(2, { config: { appendonly: 'yes', appendfsync: 'always' } }),
  params: { writeAtMs: 20, staleMs: 1000 },
  clients: { reader, writer },
  async verify(context) {
    await context.sleep(context.params.staleMs)
    const [cached, stored] = await Promise.all(connect(context).map((redis) => redis.get('price')))
    assert.ok(!cached || cached === stored, `The cache still says ${cached}, but the price is ${stored}.`)
  },
})
