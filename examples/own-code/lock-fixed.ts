import { defineScenario, independent, type Context } from 'faultline'
import Redis from 'ioredis'
import Redlock from 'redlock'

async function bill({ servers, params, sleep, hold }: Context) {
  const nodes = servers.nodes.map((node) => new Redis(node, { commandTimeout: 200 }).on('error', () => {}))
  const redlock = new Redlock(nodes, { retryCount: -1, retryDelay: 500 })
  const lock = await redlock.acquire(['lock:invoice'], 30_000)
  await hold('invoice', () => sleep(params.workMs))
  // A lock that could not be released expires.
  await redlock.release(lock, { retryCount: 0 }).catch(() => {})
}

export default defineScenario({
  title: 'One invoice, two billers, three masters',
  // The lock needs a majority of masters, and none of them forgets it in a restart.
  topology: independent(3, { config: { appendonly: 'yes', appendfsync: 'always' } }),
  params: { workMs: 10_000 },
  clients: { A: bill, B: bill },
})
