import { once } from 'node:events'
import { createServer } from 'node:net'
import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { freePort, listenOnLoopback } from '../../real/network/loopback.ts'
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
