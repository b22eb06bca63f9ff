import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { CONNECTIONS, realGetRate } from './real-get.ts'
import { figure, type Row } from './row.ts'

const PARAMS = {
  keys: 2_000_000,
  ttlMs: 1_800_000,
  requestsPerSecond: 50_000,
  dbConnections: 200,
  durationMs: 120_000,
}
const TELLS_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))'

/** An operator's avalanche, through its expiry. */
export async function production(): Promise<Row[]> {
  const real = await realGetRate()
  const settings = Object.entries(PARAMS).flatMap(([name, value]) => ['--set', `${name}=${value}`])
  const words = ['--import', TELLS_PEAK, 'bin/faultline.js', 'run', 'avalanche', '--json', ...settings]
  const startMs = performance.now()
  const { stdout, stderr } = await promisify(execFile)(process.execPath, words)
  const seconds = (performance.now() - startMs) / 1000
  const { metrics } = JSON.parse(stdout) as { metrics: { requests: number; failedRequests: number } }
  const rate = metrics.requests / seconds
  const peakKiB = Number(stderr.trim().split('\n').at(-1))
  return [
    {
      name: `production avalanche / Redis GET, -c ${CONNECTIONS}`,
      value: rate / real,
      target: { atLeast: 3 },
      detail: `${figure(rate)} against ${figure(real)} requests/s`,
    },
    {
      name: 'production avalanche, peak memory',
      value: (peakKiB * 1024) / 1e6,
      unit: 'MB',
      target: { atMost: 2000 },
      detail: `${figure(metrics.failedRequests)} requests timed out, in a run of ${figure(seconds)} s`,
    },
  ]
}
