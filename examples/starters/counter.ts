// Each like must count once. Try to break it, and look for an INCR that Redis runs twice.
import assert from 'node:assert/strict'
import { defineScenario, single, type Context } from 'faultline'
import Redis from 'ioredis'

const connect = ({ servers }: Context) =>
  new Redis(servers.master, { maxRetriesPerRequest: null }).on('error', () => {})

async function like(context: Context) {
  const { params, sleep, note } = context
  const redis = connect(context)
  for (let i = 1; i <= params.likes; i++) {
    // If the connection drops before the reply, ioredis sends the command again.
    // To make that harmless, give each like an id: add it with SADD, and count with SCARD.
    const total = await redis.incr('likes')
    note(`I sent like ${i}, and the total is now ${total}.`)
    await sleep(100)
  }
}

export default defineScenario({
  title: 'A counter',
  topology: single({ config: { appendonly: 'yes', appendfsync: 'always' } }),
  params: { likes: 3 },
  clients: { A: like, B: like },
  async verify(context) {
    const sent = 2 * context.params.likes
    const total = Number(await connect(context).get('likes'))
    assert.equal(total, sent, `The counter says ${total}, but ${sent} likes were sent.`)
  },
})
