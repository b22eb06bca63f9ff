import { execFile } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { createConnection, createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { promisify } from 'node:util'
import { Cluster, Redis } from 'ioredis-6'
import { createCluster, createSentinel } from 'redis'
import { afterAll, describe, test, vi } from 'vitest'
import { parseSavedFile } from '../../saved/parse-saved-run.ts'
import { listen } from '../listen.ts'
import { faultline, start } from '../testing/faultline.ts'
import { serveInProcess } from '../testing/resp.ts'

const host = '127.0.0.1'
const PATIENCE = { timeout: 25_000, interval: 50 }
const folder = mkdtempSync(join(tmpdir(), 'faultline-resp-'))
afterAll(() => rmSync(folder, { recursive: true }))

const ignore = () => {}
const cli = async (port, ...words) =>
  (await promisify(execFile)('redis-cli', ['-h', host, '-p', String(port), ...words])).stdout.trim()

/** Each client writes, lives through the crash of redis1, and reads back what it wrote. The slot of `b` is redis1's. */
async function throughFailover(service, clients, expect) {
  for (const [name, client] of Object.entries(clients)) await client.set(`{b}${name}`, 'before')
  await vi.waitUntil(async () => (await cli(service.portOf('redis1'), 'INFO')).includes('slave0'), PATIENCE)
  service.type('crash redis1')
  await vi.waitUntil(() => service.said.some((line) => line.includes('Failover:')), PATIENCE)
  for (const [name, client] of Object.entries(clients))
    expect(await vi.waitFor(() => client.getSet(`{b}${name}`, 'after'), PATIENCE)).toBe('before')
}

function withGetSet(ioredis) {
  return Object.assign(ioredis.on('error', ignore), { getSet: (key, value) => ioredis.getset(key, value) })
}

describe.concurrent('faultline resp', { timeout: 60_000 }, () => {
  test('default clients follow a Sentinel failover', async ({ expect, onTestFinished }) => {
    const service = await serveInProcess('sentinel')
    const sentinels = [1, 2, 3].map((index) => ({ host, port: service.portOf(`sentinel${index}`) }))
    const ioredis = withGetSet(new Redis({ sentinels, name: 'mymaster' }))
    const nodeRedis = createSentinel({ sentinelRootNodes: sentinels, name: 'mymaster' }).on('error', ignore)
    onTestFinished(async () => {
      ioredis.disconnect()
      await nodeRedis.destroy()
      service.stop()
    })
    await throughFailover(service, { ioredis, nodeRedis: await nodeRedis.connect() }, expect)

    const [ip, port] = (
      await cli(sentinels[0].port, 'SENTINEL', 'get-master-addr-by-name', 'mymaster')
    ).split('\n')
    expect([ip, await cli(port, 'GET', '{b}ioredis')]).toEqual([host, 'after'])
    const clients = service.finish().trace.lanes.filter(({ kind }) => kind === 'client')
    expect(clients.map(({ name }) => name).sort()).toEqual(['client', 'ioredis', 'node-redis'])
  })

  test('default clients follow a cluster failover', async ({ expect, onTestFinished }) => {
    const service = await serveInProcess('cluster')
    const port = service.portOf('redis2')
    const ioredis = withGetSet(new Cluster([{ host, port }]))
    const nodeRedis = createCluster({ rootNodes: [{ socket: { host, port } }] }).on('error', ignore)
    onTestFinished(() => {
      ioredis.disconnect()
      nodeRedis.destroy()
      service.stop()
    })
    await throughFailover(service, { ioredis, nodeRedis: await nodeRedis.connect() }, expect)
    expect(await cli(port, '-c', 'GET', '{b}ioredis')).toBe('after')
  })

  test('a port is silent in a pause, reset and refused in a crash, and open after a restart', async ({
    expect,
  }) => {
    const service = await serveInProcess('single')
    const port = service.portOf('redis1')
    const dial = () => createConnection({ host, port }).setEncoding('latin1')
    service.type('pause:redis1')
    const socket = dial()
    await once(socket, 'connect')
    socket.write('SET k v\r\n')
    service.type('resume:redis1@+100')
    expect(await once(socket, 'data')).toEqual(['+OK\r\n'])
    expect(service.said.join()).toContain('Fault: resume:redis1.')
    service.type('@crash REDIS1')
    expect((await once(socket, 'error'))[0].code).toBe('ECONNRESET')
    expect((await once(dial(), 'error'))[0].code).toBe('ECONNREFUSED')
    service.type('restart redis1')
    // Node binds a port in the next tick, and redis-cli would be started within this one.
    await setImmediate()
    expect(await cli(port, 'DBSIZE')).toBe('0')
    service.stop()
  })

  test.for(['SIGINT', 'SIGTERM', 'quit', 'SHUTDOWN'])(
    'the command saves at %s',
    async (ending, { expect }) => {
      const file = join(folder, `${ending}.json`)
      const { child, printed, ended } = start([
        'resp',
        '--port',
        '0',
        '--save',
        file,
        '--fault',
        'skew:redis1,1s@0',
      ])
      const [, port] = await vi.waitUntil(() => /-p (\d+)/.exec(printed.stdout), PATIENCE)
      await cli(port, 'SET', 'k', 'v')
      child.stdin.end(ending === 'quit' ? 'crash nobody\nquit\n' : '')
      if (ending === 'SHUTDOWN') await cli(port, ending)
      else if (ending !== 'quit') child.kill((await cli(port, 'PING')) && ending)
      const { code, stdout, stderr } = await ended
      expect([code, stdout.includes('Fault: skew:redis1,1000.')]).toEqual([0, true])
      expect(stderr).toMatch(ending === 'quit' ? /no node or client "nobody"/ : /^$/)
      expect(parseSavedFile(readFileSync(file, 'utf8')).trace.events.text.join()).toContain('SET k v')
    },
  )

  test('a busy port is named, and none is kept', async ({ expect }) => {
    const squatter = createServer()
    const port = await listen(squatter, '0')
    const { code, stderr } = await faultline('resp', '--topology', 'cluster', '--port', String(port))
    squatter.close()
    expect([code, stderr]).toEqual([
      1,
      expect.stringContaining(`${port} to ${port + 5}. Port ${port} is already`),
    ])
  })
})
