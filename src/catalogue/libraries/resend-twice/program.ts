import assert from 'node:assert/strict'
import { defineScenario, single, type Context } from 'faultline'
import Redis from 'ioredis'

async function shop({ servers, params, sleep, note }: Context) {
  const redis = new Redis(servers.master).on('error', () => {})
  for (let payment = 1; payment <= params.payments; payment++) {
    await sleep(500)
    note('paying', payment)
    await redis.incr('payments')
    note('paid', payment)
  }
}

export default defineScenario({
  title: 'A payment is counted twice',
  topology: single({ config: { appendonly: 'yes', appendfsync: 'always' } }),
  params: { payments: 3 },
  clients: { shop },
  limitMs: 30_000,
  async verify({ servers, notes, note }) {
    const redis = new Redis(servers.master).on('error', () => {})
    const counted = Number(await redis.get('payments'))
    note('counted', counted)
    const count = (name: string) => notes.filter((each) => each.name === name).length
    assert.ok(counted <= count('paying'), `${count('paying')} payments were counted as ${counted}`)
    assert.ok(counted >= count('paid'), `only ${counted} of ${count('paid')} payments were counted`)
  },
})
