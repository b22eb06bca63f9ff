import assert from 'node:assert/strict'
import { Queue, Worker, type Job } from 'bullmq'
import { defineScenario, single, type Context } from 'faultline'

async function shop({ servers, params }: Context) {
  const queue = new Queue('payments', { connection: servers.master }).on('error', () => {})
  for (let order = 1; order <= params.orders; order++) await queue.add('charge', { order })
}

function worker({ servers, sleep, note }: Context) {
  const charge = async ({ data }: Job) => {
    await sleep(50)
    note('charged', data.order)
  }
  const options = { connection: servers.master, lockDuration: 2000, stalledInterval: 1000 }
  new Worker('payments', charge, options).on('error', () => {})
}

export default defineScenario({
  title: 'Each order is charged once',
  topology: single({ config: { appendonly: 'yes', appendfsync: 'always' } }),
  params: { orders: 3 },
  clients: { shop, W1: worker, W2: worker },
  async verify({ sleep, notes }) {
    await sleep(5000)
    const orders = notes.map(({ value }) => value)
    assert.equal(orders.length, new Set(orders).size, `Charged twice: ${orders.join(', ')}`)
  },
})
