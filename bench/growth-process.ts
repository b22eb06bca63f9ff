import { WORKLOADS } from './growth-workloads.ts'
import { timeMs } from './timing.ts'

/** What one workload took, beyond a process that has loaded the code and warmed it up. */
export interface Cost {
  readonly ms: number
  readonly MB: number
}

const WARM_UP_SHARE = 0.2

const [name, times] = process.argv.slice(2)
const { size, run } = WORKLOADS[name!]!
// Memory is counted from before the warm-up, since the heap keeps the room that it took then.
await run(1)
const baseBytes = process.memoryUsage.rss()
await run(size * WARM_UP_SHARE)
const ms = await timeMs(() => run(size * Number(times)))
const cost: Cost = { ms, MB: (process.resourceUsage().maxRSS * 1024 - baseBytes) / 1e6 }
console.log(JSON.stringify(cost))
