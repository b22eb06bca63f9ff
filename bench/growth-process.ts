import { WORKLOADS } from './growth-workloads.ts'

// Runs one workload, and prints what it took beyond the start of the process.
const [name, times, measure] = process.argv.slice(2)
const { size, run } = WORKLOADS[name!]!

/** The garbage collector's threads count too. */
async function processorMs(): Promise<number> {
  await run(size)
  const start = process.cpuUsage()
  await run(size * Number(times))
  const { user, system } = process.cpuUsage(start)
  return (user + system) / 1000
}

/** The least run loads the code. A real warm-up would leave the heap larger. */
async function peakMegabytes(): Promise<number> {
  await run(1)
  const startBytes = process.memoryUsage.rss()
  await run(size * Number(times))
  return (process.resourceUsage().maxRSS * 1024 - startBytes) / 1e6
}

process.stdout.write(String(await (measure === 'time' ? processorMs() : peakMegabytes())))
