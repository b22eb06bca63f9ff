import { execFile } from 'node:child_process'
import { EventEmitter } from 'node:events'
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { parseFault } from '../../../faults/notation.ts'
import { runOnModel } from '../../../model/run.ts'
import { digestOf } from '../../../trace/digest.ts'
import { Trace } from '../../../trace/trace.ts'
import { EXITED, FAILED, PRINTED } from '../../facts.ts'
import { loadCodeFile } from '../load-file.ts'
import { programs } from './testing/programs.mjs'

const folder = mkdtempSync(join(tmpdir(), 'faultline-stand-ins-'))
afterAll(() => rmSync(folder, { recursive: true }))

async function run(scenario, { seed = 1, faults = [], params = {} } = {}) {
  const plan = { ...scenario.variants.default.plan(params), faults: faults.map(parseFault) }
  const { trace: data } = await runOnModel(plan, { seed })
  const trace = new Trace(data)
  const printedBy = (client, isError = false) =>
    trace
      .facts(PRINTED)
      .filter(({ lane, detail }) => lane === client && detail.isError === isError)
      .map(({ detail }) => detail.text)
  const failures = trace.facts(FAILED).map(({ lane, detail }) => `${lane}: ${detail.message}`)
  return { trace, digest: digestOf(data), printedBy, failures }
}

let files = 0

/** Each client is the body of its function. A's begins on line 2. */
function load(clients) {
  const path = join(folder, `file-${++files}.cjs`)
  const functions = Object.entries(clients).map(
    ([name, body]) => `async ${name}({ sleep, hold, params }) { ${String(body)}\n},`,
  )
  const head = `const { defineScenario, single } = require('faultline')`
  writeFileSync(
    path,
    `${head}\nmodule.exports = defineScenario({ topology: single(), clients: { ${functions.join('')} } })`,
  )
  return loadCodeFile(path)
}

describe('a program prints what it does on Node', () => {
  const url = new URL('testing/programs.mjs', import.meta.url)
  let scenario, simulated
  beforeAll(async () => {
    scenario = await loadCodeFile(fileURLToPath(new URL('programs-scenario.mjs', url)))
    simulated = await run(scenario)
  })

  test.each(Object.keys(programs))('%s', async (name) => {
    const script = `import('${url}').then(({ programs }) => programs.${name}())`
    const { stdout } = await promisify(execFile)(process.execPath, ['-e', script], { env: { TZ: 'UTC' } })
    expect(simulated.failures.filter((failure) => failure.startsWith(name))).toEqual([])
    expect(`${simulated.printedBy(name).join('\n')}\n`).toBe(stdout)
  })

  test('and does so at the same simulated times in every run', async () => {
    expect((await run(scenario)).digest).toBe(simulated.digest)
    expect(simulated.printedBy('output', true).join()).toMatch(
      /\[MINE\] Warning: careful.*MaxListenersExceeded/,
    )
  })
})

test('what is random follows the seed, and differs for each client and each life', async () => {
  const draw = `const { randomBytes, randomInt, randomFillSync } = require('crypto')
    for (const drawn of [Math.random(), randomBytes(8), randomInt(2 ** 40), randomFillSync(Buffer.alloc(8)), process.pid,
      crypto.randomUUID(), crypto.getRandomValues(new Uint32Array(2))]) console.log(drawn)
    await sleep(10)`
  const scenario = await load({ A: draw, B: draw })
  const faults = ['crash:A@1ms', 'restart:A@2ms']
  const drawn = async (seed) =>
    (await run(scenario, { seed, faults })).trace.facts(PRINTED).map(({ detail }) => detail.text)
  expect(await drawn(1)).toEqual(await drawn(1))
  expect(new Set([...(await drawn(1)), ...(await drawn(2))]).size).toBe(7 * 3 * 2)
})

test('a server’s name resolves to an address that reaches it', async () => {
  const scenario = await load({
    A: `const { address, family } = await require('dns/promises').lookup('redis1')
      await require('events').once(require('net').connect(6379, address), 'connect')
      console.log(family, require('net').isIP(address))`,
  })
  expect((await run(scenario)).printedBy('A')).toEqual(['4 4'])
})

test('a skew moves the wall clock alone', async () => {
  const scenario = await load({
    A: `await sleep(10); console.log(new Date().toISOString(), performance.now(), process.uptime(), require('os').hostname())`,
  })
  const { printedBy } = await run(scenario, { faults: ['skew:A,2s@1ms'] })
  expect(printedBy('A')).toEqual(['2027-01-01T00:00:02.010Z 10 0.01 A'])
})

test('after a pause, due timers run before sockets are read, and an interval fires once', async () => {
  const scenario = await load({
    A: `const socket = require('net').connect(6379).on('data', () => console.log('reply'))
      await sleep(10)
      socket.write('*1\\r\\n$4\\r\\nPING\\r\\n')
      setTimeout(console.log, 50, 'timeout')
      setInterval(console.log, 30, 'interval')
      await sleep(200)`,
  })
  const { printedBy } = await run(scenario, { faults: ['pause:A@10.01ms', 'resume:A@200ms'] })
  expect(printedBy('A')).toEqual(['interval', 'timeout', 'reply'])
})

describe('a busy-wait on the clock', () => {
  let scenario
  beforeAll(async () => {
    scenario = await load({
      A: `const socket = require('net').connect(6379)
        await sleep(10)
        await hold('lock', () => { for (const end = Date.now() + 100; Date.now() < end; ); })
        socket.write('*1\\r\\n$4\\r\\nPING\\r\\n')
        console.log('done')`,
      B: `await sleep(50); await hold('lock', () => sleep(1))`,
    })
  })

  test('takes that long, while the others go on', async () => {
    const { trace } = await run(scenario)
    expect(trace.all('span').map(({ atUs, endUs }) => [atUs, endUs])).toEqual([
      [10_000, 110_000],
      [50_000, 51_000],
    ])
    expect(trace.all('command').map(({ atUs }) => atUs)).toEqual([110_000])
  })

  test('is cut short by a crash, and drawn out by a pause', async () => {
    const crashed = await run(scenario, { faults: ['crash:A@30ms'] })
    expect([crashed.printedBy('A'), crashed.trace.all('command')]).toEqual([[], []])
    const paused = await run(scenario, { faults: ['pause:A@30ms', 'resume:A@300ms'] })
    expect(paused.trace.facts(PRINTED).map(({ atUs }) => atUs)).toEqual([300_000])
  })
})

test('a process keeps its globals and its patches from other processes and later runs', async () => {
  const look = `console.log(typeof mine, process.env.MINE, require('fs').mine, require('events').defaultMaxListeners,
    require('diagnostics_channel').hasSubscribers('mine'))`
  const scenario = await load({
    A: `${look}; console.log(typeof 1n.toJSON, typeof undeclared, typeof Reflect.mine)
      Object.defineProperty(globalThis.Reflect, 'mine', { value: 1 })
      globalThis.mine = process.env.MINE = require('fs').mine = require('events').defaultMaxListeners = 50
      require('diagnostics_channel').subscribe('mine', () => {})
      BigInt.prototype.toJSON = require('events').prototype.mine = Function('return this')().undeclared = String
      await sleep(2); ${look}`,
    B: `await sleep(1); ${look}; console.log(process.env.REDIS_URL)`,
  })
  const clean = 'undefined undefined undefined 10 false'
  for (const { printedBy } of [await run(scenario), await run(scenario)]) {
    expect(printedBy('A')).toEqual([clean, 'undefined undefined undefined', 'number 50 50 50 true'])
    expect(printedBy('B')).toEqual([clean, 'redis://redis1:6379'])
  }
  expect([EventEmitter.defaultMaxListeners, 'mine' in EventEmitter.prototype]).toEqual([10, false])
})

test('`process.exit` and a failing handler each end one client', async () => {
  const scenario = await load({
    A: `setInterval(console.log, 1, 'alive'); try { process.exit(3) } catch {} await sleep(5)`,
    B: `process.on('uncaughtException', () => { throw new Error('again') }); setImmediate(() => null.x); await sleep(5)`,
    C: `await sleep(5); console.log('alive')`,
  })
  const { trace, printedBy, failures } = await run(scenario)
  expect(trace.facts(EXITED).map(({ lane, detail }) => [lane, detail.code])).toEqual([['A', 3]])
  expect([failures, printedBy('A'), printedBy('C')]).toEqual([['B: Error: again'], [], ['alive']])
})

test('what is printed is bounded, and has no stack', async () => {
  const scenario = await load({
    A: `console.log(new Error('outer', { cause: new Error('inner') })); for (let at = 0; at < 1100; at++) console.log('x'.repeat(3000))`,
  })
  const printed = (await run(scenario)).printedBy('A')
  expect(printed[0]).toBe('Error: outer {\n  [cause]: Error: inner\n}')
  expect([printed.length, printed[1].length, printed.at(-1)]).toEqual([1001, 2001, '…'])
})

describe('what cannot be simulated ends the run, with its name and line, whatever the code catches', () => {
  const written = JSON.stringify(join(folder, 'written'))
  const USES = [
    [`require('child_process').execSync('true')`, 'child_process.execSync'],
    [`new (require('worker_threads').Worker)('', { eval: true })`, 'worker_threads.Worker'],
    [`require('cluster').fork()`, 'cluster.fork'],
    [`require('vm').runInThisContext('1')`, 'vm.runInThisContext'],
    [`require('dgram').createSocket('udp4')`, 'dgram.createSocket'],
    [`await fetch('data:,')`, 'fetch'],
    [`require('dns').lookup('elsewhere.invalid', () => {})`, 'elsewhere.invalid'],
    [`new WebSocket('')`, 'WebSocket'],
    [`require('crypto').generateKeyPairSync('ed25519')`, 'crypto.generateKeyPairSync'],
    [`require('fs').writeFileSync(${written}, '')`, 'fs.writeFile'],
    [`await require('fs/promises').open(${written}, 'a')`, 'fs.promises.open'],
    [`require('fs').readFile(${written}, { flag: 'a+' }, () => {})`, 'fs.readFile'],
    [`require('fs').createWriteStream(${written})`, 'fs.createWriteStream'],
    [`require('fs').mkdir(${written}, () => {})`, 'fs.mkdir'],
  ]
  let scenario
  beforeAll(async () => {
    scenario = await load({
      A: USES.map(([use], at) => `if (params.at === ${at}) try { ${use} } catch {}`).join('\n'),
    })
  })

  test.each(USES.map(([, name], at) => [name, at]))('%s', async (name, at) => {
    const problem = await run(scenario, { params: { at } }).catch((error) => error)
    expect(problem.message).toContain(name)
    expect(problem.place.line).toBe(at + 2)
    expect(existsSync(JSON.parse(written))).toBe(false)
  })
})
