import { once } from 'node:events'
import { createSocket } from 'node:dgram'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { faultline } from '../../cli/testing/faultline.ts'
import { freePort, listenOnLoopback } from '../../real/network/loopback.ts'
import { CONNECTED, PRINTED } from '../facts.ts'
import { loadText, runScenario } from '../testing/libraries/matrix.ts'
import { PROGRAMS } from '../testing/socket-programs.ts'

const NAMES = Object.keys(PROGRAMS)

describe('a socket logs what it logs on real Node', () => {
  const server = createServer((socket) =>
    socket
      .on('error', () => {})
      .on('data', (data) => {
        if (data.includes('PING')) socket.write('+PONG\r\n')
        else if (data.includes('QUIT')) socket.end('+OK\r\n')
        else socket.resetAndDestroy()
      }),
  )
  const real = {}
  let scenario

  beforeAll(async () => {
    const up = { host: 'localhost', port: await listenOnLoopback(server) }
    const down = { host: 'localhost', port: await freePort() }
    await Promise.all(
      NAMES.map((name) => PROGRAMS[name]({ up, down, log: (line) => void (real[name] ??= []).push(line) })),
    )
    scenario = await loadText(`
      import { PROGRAMS } from ${JSON.stringify(fileURLToPath(new URL('../testing/socket-programs.ts', import.meta.url)))}
      async function A({ servers: { nodes: [up, down] }, params, note, sleep }) {
        await sleep(1)
        await Object.values(PROGRAMS)[params.program]({ up, down, log: (line) => note('log', line) })
        await sleep(1)
      }
      export default { topology: { kind: 'independent', count: 2 }, params: { program: 0 }, clients: { A } }`)
  })
  afterAll(() => once(server.close(), 'close'))

  test.each(NAMES)('%s', async (name) => {
    const faults = ['crash:redis2@0', ...(name === 'reset' ? ['reset:A@50'] : [])]
    const { violations, notes } = await runScenario(scenario, faults, { program: NAMES.indexOf(name) })
    expect(violations).toEqual([])
    expect(notes.map(({ value }) => value)).toEqual(real[name])
  })
})

/** A file whose client runs the body that `params.at` picks. The first body is on line 3. */
function fileOfBodies(bodies, head = '') {
  const lines = bodies.map((body, at) => `if (params.at === ${at}) { ${body} }`)
  return `import net from 'node:net'; ${head}
    async function A({ servers, params, note, sleep }) {
    ${lines.join('\n')}
    await sleep(2000) }
    export default { topology: { kind: 'single' }, params: { at: 0 }, clients: { A } }`
}

describe('under faults', () => {
  let scenario
  beforeAll(async () => {
    scenario = await loadText(
      fileOfBodies([
        `await sleep(1); net.connect(servers.master).on('error', () => {}).on('data', () => note('answered')).write('PING\\r\\n')`,
        `const socket = net.connect(servers.master).on('data', (data) => note('read', String(data)))
         socket.write(Date.now() % 1000 ? 'EXISTS key\\r\\n' : ''); await sleep(10); socket.write('SET key 1\\r\\n')`,
        `net.connect(servers.master)`,
      ]),
    )
  })

  test.each([
    ['opening takes a round trip, and so does a command', [], 1, 1],
    ['lag delays both', ['lag:A,redis1,100@0'], 101, 201],
    ['a partition stalls both', ['partition:A@0', 'heal@500'], 500, 500],
    ["a paused server's kernel accepts", ['pause:redis1@0', 'resume:redis1@500'], 1, 500],
  ])('%s', async (_, faults, openMs, answerMs) => {
    const { trace, notes } = await runScenario(scenario, faults)
    const [connectedMs, answeredMs] = [trace.facts(CONNECTED)[0].atUs / 1000, notes[0].atMs]
    expect([connectedMs, answeredMs].map(Math.floor)).toEqual([openMs, answerMs])
    expect(connectedMs).toBeGreaterThan(1.2)
  })

  test.each([
    [15, ':0'],
    [115, ':1'],
  ])('a crash at %i ms loses only what is still on its way', async (atMs, exists) => {
    const faults = ['lag:A,redis1,100@5', `crash:A@${atMs}`, 'restart:A@300']
    const { notes } = await runScenario(scenario, faults, { at: 1 })
    expect(notes.find((note) => note.atMs > 300).value.slice(0, 2)).toBe(exists)
  })

  test('an error that nothing hears ends the process, at the line that connected', async () => {
    const { violations } = await runScenario(scenario, ['reset:A@10'], { at: 2 })
    expect(violations).toMatchObject([
      { kind: 'uncaught', values: { message: 'Error: read ECONNRESET', line: 6 } },
    ])
  })
})

describe('with a client library', () => {
  const REFUSALS = [
    [`net.connect(5432, 'db.invalid')`, 'connects to db.invalid:5432'],
    [`net.connect(0, servers.master.host)`, 'connects to redis1:0'],
    [`net.connect('/nowhere/redis.sock')`, 'Unix socket /nowhere/redis.sock'],
    [`http.createServer().listen(0)`, '`listen`'],
    [`net.createServer().listen(0)`, '`listen`'],
    [`https.get('https://api.invalid')`, 'https.get'],
    [`http2.connect('https://api.invalid')`, 'http2.connect'],
    [`new Redis('redis://cache.invalid')`, 'connects to cache.invalid:6379'],
    [`new Redis('rediss://cache.invalid')`, '`redis://` in place of `rediss://`'],
    [`new Redis({ name: 'main', sentinels: [{ host: 'watch.invalid' }] })`, 'watch.invalid:26379'],
  ]
  const LOGS_IN = `const redis = new Redis('redis://:hunter2@redis1')
    await redis.hello(2, 'AUTH', 'default', 'hunter2'); await redis.config('SET', 'masterauth', 'hunter2')`
  let scenario
  beforeAll(async () => {
    const head = ['http', 'https', 'http2'].map((name) => `import ${name} from '${name}';`).join('')
    const bodies = [...REFUSALS.map(([use]) => `try { ${use} } catch {}`), LOGS_IN]
    scenario = await loadText(fileOfBodies(bodies, `${head} import Redis from 'ioredis'`))
  })

  test.each(REFUSALS.map((each, at) => [...each, at]))('%s is refused at its line', async (_, words, at) => {
    const { message } = await runScenario(scenario, [], { at }).catch((error) => error)
    expect(message).toContain(words)
    expect(message).toContain(`service.ts:${at + 3}: `)
  })

  test('a password that the server does not need gets its warning, and stays out of the trace', async () => {
    const { verdict, trace } = await runScenario(scenario, [], { at: REFUSALS.length })
    expect(verdict).toBe('holds')
    expect(trace.facts(PRINTED)[0].detail.text).toContain('does not require a password')
    expect(JSON.stringify(trace.data).match(/\(redacted\)/g).length).toBeGreaterThan(2)
    expect(JSON.stringify(trace.data)).not.toContain('hunter2')
  })
})

test('code that gets around the stand-ins reaches none of the listeners here', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'faultline-backstop-'))
  const heard = []
  const [tcp, unix] = ['tcp', 'unix'].map((name) =>
    createServer((socket) => heard.push(name) && socket.destroy()),
  )
  const udp = createSocket('udp4', () => heard.push('udp'))
  const port = await listenOnLoopback(tcp)
  await once(unix.listen(join(folder, 'socket')), 'listening')
  await once(udp.bind(0, '127.0.0.1'), 'listening')
  const uses = [
    `real.fetch('http://127.0.0.1:${port}')`,
    `new Promise((resolve) => real.setTimeout(resolve, 200)).then(() => real.fetch('http://localhost:${port}'))`,
    `new TCP(0).connect(new TCPConnectWrap(), '127.0.0.1', ${port})`,
    `load('net').connect(${JSON.stringify(unix.address())})`,
    `load('dgram').createSocket('udp4').unref().send('x', ${udp.address().port}, '127.0.0.1')`,
  ]
  const file = join(folder, 'escape.mjs')
  writeFileSync(
    file,
    `async function A({ sleep }) {
      const real = (async () => {}).constructor.constructor('return this')()
      const load = real.process.getBuiltinModule
      const { TCP, TCPConnectWrap } = real.process.binding('tcp_wrap')
      ${uses.map((use) => `;(async () => ${use})().catch(() => {})`).join('\n')}
      await sleep(10)
    }
    export default { topology: { kind: 'single' }, clients: { A } }`,
  )
  try {
    const { code, stderr } = await faultline('run', file)
    expect(stderr).toMatch(/escape.mjs:\d+: The code went around the simulation/)
    expect({ isRefused: code > 0, heard }).toEqual({ isRefused: true, heard: [] })
  } finally {
    for (const listener of [tcp, unix, udp]) listener.close()
    rmSync(folder, { recursive: true })
  }
})
