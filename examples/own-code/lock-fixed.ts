import { defineScenario, independent, type Context } from 'faultline'
import Redis from 'ioredis'
import Redlock from 'redlock'

async function bill({ servers, params, sleep, hold }: Context) {
  const nodes = servers.nodes.map((node) => new Redis(node, { commandTimeout: 200 }).on('error', () => {}))
  const redlock = new Redlock(nodes, { retryCount: 0 })
  // Redlock's own retries keep a minority of the nodes locked meanwhile, so two clients can starve each other.
  const tryLock = () => redlock.acquire(['lock:invoice'], 30_000).catch(() => undefined)
  let lock
  while (!(lock = await tryLock())) await sleep(500 + 500 * Math.random())
  await hold('invoice', () => sleep(params.workMs))
  // A lock that could not be released expires.
  await redlock.release(lock).catch(() => {})
}

export default defineScenario({
  title: 'One invoice, two billers, three masters',
  // The lock needs a majority of masters, and none of them forgets it in a restart.
  topology: independent(3, { config: { appendonly: 'yes', appendfsync: 'always' } }),
  params: { workMs: 10_000 },
  clients: { A: bill, B: bill },
})
