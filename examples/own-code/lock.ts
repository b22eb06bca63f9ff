import { defineScenario, sentinel, type Context } from 'faultline'
import Redis from 'ioredis'
import Redlock from 'redlock'

async function bill({ servers, params, sleep, hold }: Context) {
  const redis = new Redis({ sentinels: servers.sentinels, name: servers.masterName }).on('error', () => {})
  const redlock = new Redlock([redis], { retryCount: -1, retryDelay: 500 })
  const lock = await redlock.acquire(['lock:invoice'], 30_000)
  await hold('invoice', () => sleep(params.workMs))
  // A lock that could not be released expires.
  await redlock.release(lock, { retryCount: 0 }).catch(() => {})
}

export default defineScenario({
  title: 'One invoice, two billers',
  topology: sentinel({ downAfterMs: 1000 }),
  params: { workMs: 10_000 },
  clients: { A: bill, B: bill },
})
