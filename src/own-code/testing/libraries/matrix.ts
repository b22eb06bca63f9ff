import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { runOnModel } from '../../../model/run.ts'
import { judge } from '../../../scenario/judge.ts'
import { planOf, resolveSetup } from '../../../scenario/setup.ts'
import { digestOf } from '../../../trace/digest.ts'
import { Trace } from '../../../trace/trace.ts'
import { cluster, independent, sentinel, single } from '../../definition.ts'
import { NOTED } from '../../facts.ts'
import { bundleOf, loadCodeFile, scenarioOfBundle } from '../../node/load-file.ts'

const SERVICES = fileURLToPath(new URL('services.ts', import.meta.url))
const PACKAGES = fileURLToPath(new URL('../../../../node_modules', import.meta.url))

export const TOPOLOGIES = {
  single: single(),
  sentinel: sentinel({ downAfterMs: 1000 }),
  cluster: cluster({ nodeTimeoutMs: 1000 }),
  independent: independent(5),
}

const RESETS = ['reset:A@1000', 'reset:B@1400']
/** Between two rounds, so that no write is lost with the master. */
const FAILOVER = ['crash:redis1@1000', 'restart:redis1@6000']

/** What a service must live through, on each topology. */
export const FAULTS = {
  single: { reset: RESETS },
  sentinel: { reset: RESETS, failover: FAILOVER },
  cluster: { reset: RESETS, failover: FAILOVER },
  independent: { reset: RESETS, crash: FAILOVER },
}

const USUAL = ['single', 'sentinel', 'cluster']
const row = (service, packages, topologies = USUAL) => ({
  name: `${service} of ${packages.join(' on ')}`,
  service,
  packages,
  topologies,
})

/** A function of services.ts, the packages that it takes, and the topologies that they support. */
export const MATRIX = [
  ...['ioredis-4', 'ioredis', 'ioredis-6'].map((name) => row('ioredis', [name])),
  row('nodeRedis', ['redis-4'], ['single', 'cluster']),
  ...['redis-5', 'redis'].flatMap((name) => [
    row('nodeRedis', [name]),
    row('nodeRedisPool', [name], ['single']),
  ]),
  row('bullmq', ['bullmq', 'ioredis']),
  row('bull', ['bull', 'ioredis']),
  ...['redlock-4', 'redlock'].map((name) => row('redlock', [name, 'ioredis'], [...USUAL, 'independent'])),
  row('redisSemaphore', ['redis-semaphore', 'ioredis'], [...USUAL, 'independent']),
  row('limiterOnIoredis', ['rate-limiter-flexible', 'ioredis']),
  row('limiterOnNodeRedis', ['rate-limiter-flexible', 'redis']),
]

/** Where the library itself never recovers, on real Redis too: the error that every later call gets. */
export const NEVER_RECOVERS = {
  // Its Cluster client turns reconnecting off, and waits for a redirection that a closed client cannot get.
  'nodeRedis of redis-4, cluster, reset': 'The client is closed',
  // A transaction does not follow MOVED, nor read the slots again.
  'nodeRedis of redis-5, cluster, failover': 'MOVED',
}

export function fileOf({ service, packages }, topology = single()) {
  return [
    `import { ${service} } from ${JSON.stringify(SERVICES)}`,
    ...packages.map((name, at) => `import * as package${at} from '${name}'`),
    `const packages = [${packages.map((_, at) => `package${at}`).join()}].map((all) => (typeof all.default === 'function' ? all.default : all))`,
    `export default { topology: ${JSON.stringify(topology)}, ...${service}(...packages) }`,
  ].join('\n')
}

/** Loads a file's text from a folder that has this project's packages. */
export async function loadText(text, packages = PACKAGES) {
  const folder = mkdtempSync(join(tmpdir(), 'faultline-library-'))
  try {
    symlinkSync(packages, join(folder, 'node_modules'), 'junction')
    writeFileSync(join(folder, 'service.ts'), text)
    return await loadCodeFile(join(folder, 'service.ts'))
  } finally {
    rmSync(folder, { recursive: true })
  }
}

export function onTopology(scenario, topology) {
  return scenarioOfBundle(bundleOf(scenario), { ...scenario.source.ownCode, topology: TOPOLOGIES[topology] })
}

export async function runScenario(scenario, faults = [], params = {}) {
  const setup = resolveSetup(scenario, { faults, params })
  const { trace: data } = await runOnModel(planOf(setup), { seed: setup.seed })
  const trace = new Trace(data)
  const { verdict, violations } = judge(setup, trace)
  const notes = trace.facts(NOTED).map(({ lane, atUs, detail }) => ({
    client: lane,
    atMs: atUs / 1000,
    name: detail.label,
    value: detail.value && JSON.parse(detail.value),
  }))
  return { verdict, violations, trace, notes, digest: digestOf(data) }
}
