import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { loadScenario } from '../src/catalogue/index.ts'
import { Duel } from './duel.ts'
import { expand } from './loads.ts'
import { CONNECTIONS, realGetRate } from './real-get.ts'
import { figure, type Row } from './row.ts'
import { median, repeat, timeMs } from './timing.ts'

const REQUESTS_PER_SECOND = 20_000
const DURATION_SECONDS = 100
const ROUNDS = 3

/** Requests a second of wall time, from the start of the process to its end. */
async function rateOf(variant: string): Promise<number> {
  const load = `--set requestsPerSecond=${REQUESTS_PER_SECOND} --set durationMs=${DURATION_SECONDS * 1000}`
  const words = `bin/faultline.js run avalanche --variant ${variant} ${load}`.split(' ')
  const elapsedMs = await timeMs(() => promisify(execFile)(process.execPath, words))
  return (REQUESTS_PER_SECOND * DURATION_SECONDS * 1000) / elapsedMs
}

/** The targets are for the default variant. The others run once each. */
export async function avalanche(): Promise<Row[]> {
  const [first, ...others] = Object.keys((await loadScenario('avalanche')).variants)
  const real = await realGetRate()
  const { mock } = await (await Duel.start()).rates({ commands: expand('GET s:#') })
  const rate = median(await repeat(ROUNDS, () => rateOf(first!)))
  const row = (variant: string, ours: number, yardstick: string, theirs: number): Row => ({
    name: `avalanche ${variant} / ${yardstick}`,
    value: ours / theirs,
    detail: `${figure(ours)} against ${figure(theirs)} requests/s`,
  })
  const realName = `Redis GET, -c ${CONNECTIONS}`
  const rows: Row[] = [
    { ...row(first!, rate, realName, real), target: { atLeast: 5 } },
    { ...row(first!, rate, 'ioredis-mock GET', mock), target: { atLeast: 0.5 } },
  ]
  for (const variant of others) rows.push(row(variant, await rateOf(variant), realName, real))
  return rows
}
