import { execFile } from 'node:child_process'
import { availableParallelism } from 'node:os'
import { promisify } from 'node:util'
import { runOnModel } from '../src/model/run.ts'
import { cuesOf } from '../src/own-code/cues.ts'
import { loadCodeFile } from '../src/own-code/node/load-file.ts'
import { findRedis } from '../src/real/processes/find-redis.ts'
import { runOnReal } from '../src/real/run.ts'
import { judge } from '../src/scenario/judge.ts'
import { planOf, resolveSetup, type Setup } from '../src/scenario/setup.ts'
import { Trace } from '../src/trace/trace.ts'
import { figure, type Row } from './row.ts'
import { median, repeat, timeMs } from './timing.ts'

const FILE = 'examples/own-code/lock.ts'
const FAILOVER = ['partition:redis1@0', 'crash:redis1@500']
const WARM_UP_RUNS = 40
const RUNS = 41
const SCHEDULES = 1000

async function modelRun(setup: Setup): Promise<Trace> {
  const trace = new Trace((await runOnModel(planOf(setup), { seed: setup.seed })).trace)
  judge(setup, trace)
  return trace
}

/** Both sides start their servers and load their clients within the time. */
async function againstReal(): Promise<Row> {
  const setup = resolveSetup(await loadCodeFile(FILE), { faults: FAILOVER })
  const timesMs = await repeat(WARM_UP_RUNS + RUNS, () => timeMs(() => modelRun(setup)))
  const modelMs = median(timesMs.slice(WARM_UP_RUNS))
  const plan = planOf(setup)
  const options = { seed: setup.seed, redis: await findRedis({}), cues: cuesOf(plan, await modelRun(setup)) }
  const realMs = await timeMs(async () => {
    const run = await runOnReal(plan, options)
    if (run.status !== 'recorded') throw new Error(run.reason.en)
  })
  return {
    name: 'redlock in a failover, real processes / model',
    value: realMs / modelMs,
    target: { atLeast: 500 },
    detail: `${figure(realMs / 1000)} s and ${figure(modelMs)} ms`,
  }
}

function searchMs(workers: number): Promise<number> {
  const words = ['bin/faultline.js', 'explore', FILE, '--runs', `${SCHEDULES}`, '--workers', `${workers}`]
  // A search that finds a failure exits 1.
  const search = (): Promise<unknown> =>
    promisify(execFile)(process.execPath, words).catch((error: { code: number; stdout: string }) => {
      if (error.code !== 1 || error.stdout === '') throw error
    })
  return timeMs(search)
}

async function scaling(): Promise<Row> {
  const cores = availableParallelism()
  const [oneMs, allMs] = [await searchMs(1), await searchMs(cores)]
  return {
    name: `its search, one thread / ${cores} threads`,
    value: oneMs / allMs,
    detail: `${SCHEDULES} schedules in ${figure(oneMs / 1000)} s and ${figure(allMs / 1000)} s`,
  }
}

export async function ownCode(): Promise<Row[]> {
  return [await againstReal(), await scaling()]
}
