// Two servers take turns at an invoice. Try to break it, and look for two bars that overlap.
import { defineScenario, single, type Context } from 'faultline'
import Redis from 'ioredis'
import Redlock from 'redlock'

async function bill({ servers, params, sleep, note, hold }: Context) {
  const redis = new Redis(servers.master, { maxRetriesPerRequest: null }).on('error', () => {})
  const redlock = new Redlock([redis], { retryCount: -1, retryDelay: 500 })

  const lock = await redlock.acquire(['lock:invoice'], params.leaseMs)
  note('I have the lock, so I start on the invoice.')
  // The lease runs out on time, whether or not its holder has finished. Nobody tells the holder.
  // A longer lease makes that rarer. To be safe, the invoice itself must check a fencing token.
  await hold('invoice', () => sleep(params.workMs))

  await redlock.release(lock, { retryCount: 0 }).then(
    () => note('I have finished, and released the lock.'),
    () => note('I have finished, but the lock was already gone.'),
  )
}

export default defineScenario({
  title: 'A lock',
  // A restart forgets the lock, unless appendonly is 'yes' and appendfsync is 'always'.
  topology: single({ config: { appendonly: 'no' } }),
  params: { leaseMs: 5000, workMs: 4000 },
  clients: { A: bill, B: bill },
})
