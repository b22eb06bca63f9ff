import assert from 'node:assert/strict'
import { Queue, Worker, type Job } from 'bullmq'
import { defineScenario, single, type Context } from 'faultline'

async function shop({ servers, params }: Context) {
  const connection = { ...servers.master, maxRetriesPerRequest: null }
  const queue = new Queue('payments', { connection }).on('error', () => {})
  // With an id of its own, a job that is added twice is queued once.
  for (let order = 1; order <= params.orders; order++)
    await queue.add('charge', { order }, { jobId: `order-${order}` })
}

function worker({ servers, sleep, note }: Context) {
  const charge = async ({ id, data }: Job) => {
    await sleep(50)
    // A job may still run twice, so the payment provider is given its id, by which it knows a repeat.
    note('charged', [id, data.order])
  }
  const options = {
    connection: servers.master,
    lockDuration: 2000,
    stalledInterval: 1000,
    maxStalledCount: 10,
  }
  new Worker('payments', charge, options).on('error', () => {})
}

export default defineScenario({
  title: 'Each order is charged once, by its key',
  topology: single({ config: { appendonly: 'yes', appendfsync: 'always' } }),
  params: { orders: 3 },
  clients: { shop, W1: worker, W2: worker },
  async verify({ params, sleep, notes }) {
    const charges = () => new Map(notes.map(({ value }) => value as [key: string, order: number]))
    while (charges().size < params.orders) await sleep(1000)
    await sleep(5000)
    const orders = [...charges().values()]
    assert.equal(orders.length, new Set(orders).size, `Charged twice: ${orders.join(', ')}`)
  },
})
