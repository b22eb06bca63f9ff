import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { LIMITS } from '../../scenario/script/limits.ts'
import { TOKEN_HEADER } from '../../live/protocol.ts'
import { faultline, installInto } from '../testing/faultline.ts'
import { jobFor, startServer } from '../testing/local-server.ts'
import { MOST_BODY_BYTES } from './read-job.ts'

// There is no Redis here, so `no-redis` shows that a request passed every guard.
const root = mkdtempSync(join(tmpdir(), 'installed-'))
installInto(root, 'bin', 'dist')
const server = await startServer([], { root, env: { PATH: root, FAULTLINE_REDIS_SERVER: '' } })
const { get, post, port, token } = server
afterAll(() => {
  server.child.kill()
  rmSync(root, { recursive: true })
})

const JOB = jobFor({ scenarioId: 'lock-loss' })

test('without Redis the page is served, and a run is told how to get one', async () => {
  const noRedis = {
    status: 503,
    code: 'no-redis',
    message: expect.stringContaining('apt install'),
    wording: { en: expect.stringContaining('apt install'), zh: expect.stringMatching(/安装[^]*apt install/) },
  }
  expect(await post(JOB)).toEqual(noRedis)
  expect(await post(JOB, { Host: `localhost:${port}`, Origin: `http://localhost:${port}` })).toEqual(noRedis)
  expect(await post(jobFor({ script: '\x01'.repeat(LIMITS.bytes) }))).toEqual(noRedis)
})

test('a mistyped --redis-server is refused at the start', async () => {
  expect(await faultline('--redis-server', join(root, 'missing'), '--port', '0')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('which is not a program'),
  })
})

test('the token is only in an answer that no other origin can read or frame', async () => {
  const spellings = '/ /?a /index.html /index // /./ /%69ndex.html /assets/../ /index.html/'.split(' ')
  const holders = []
  for (const path of spellings) {
    for (const dest of ['document', 'iframe', 'frame', 'embed', 'object', 'script', 'empty']) {
      const { body, headers } = await get(path, { 'Sec-Fetch-Dest': dest })
      const isPrivate = body.includes(token)
      if (isPrivate) holders.push(`${dest} ${path}`)
      expect(headers['access-control-allow-origin']).toBe(isPrivate ? undefined : '*')
      expect(headers['content-security-policy']).toBe(isPrivate ? "frame-ancestors 'none'" : undefined)
      expect(headers['cache-control'] === 'no-store').toBe(isPrivate)
    }
  }
  expect(holders).toEqual(['document /', 'document /?a', 'document /index.html'])
})

test('files are open to a sandboxed frame, and only those of the site', async () => {
  expect(await get('/favicon.svg', { Origin: 'null', Range: 'bytes=9-2' })).toMatchObject({
    status: 200,
    headers: { 'access-control-allow-origin': '*' },
  })
  expect((await get('/../cli/main.js')).status).toBe(404)
})

test('another host name gets nothing', async () => {
  for (const Host of [`rebound.test:${port}`, `localhost.rebound.test:${port}`, '127.0.0.1']) {
    for (const path of ['/', '/favicon.svg']) expect((await get(path, { Host })).status).toBe(403)
    expect(await post(JOB, { Host, Origin: `http://${Host}` })).toMatchObject({ code: 'forbidden' })
  }
})

test.each([
  { Origin: 'http://other.test' },
  { Origin: 'http://127.0.0.1' },
  { Origin: 'null' },
  { Origin: '' },
  { [TOKEN_HEADER]: '' },
  { [TOKEN_HEADER]: 'x'.repeat(token.length) },
])('a run is forbidden with %o', async (headers) => {
  expect(await post(JOB, headers)).toMatchObject({ status: 403, code: 'forbidden' })
})

test.each([
  ['another type', JOB, { 'Content-Type': 'text/plain' }],
  ['broken JSON', '{', {}],
  ['a session of resp', jobFor({ session: { topology: 'single' } }), {}],
  ['a path', jobFor({ path: 'script.redis' }), {}],
])('%s is no job', async (_, job, headers) => {
  expect(await post(job, headers)).toMatchObject({ status: 400, code: 'bad-job' })
})

test('a file of code is refused by name, with a bundle or without, and so is a program', async () => {
  const topology = { kind: 'single' }
  const ownCode = {
    path: 'a.ts',
    title: 'a',
    topology,
    params: {},
    clients: ['A'],
    hasVerify: false,
    limitMs: 1,
  }
  const program = jobFor({ ownCode, files: { 'program.ts': '' }, isProgram: true })
  for (const job of [
    jobFor({ ownCode }),
    program,
    { ...jobFor({ ownCode }), bundle: { path: 'a.ts', text: '' } },
  ])
    expect(await post(job)).toMatchObject({
      status: 400,
      message: expect.stringContaining('only from the command line'),
    })
})

test('a script or a body past its limit is refused, the body before it has all come', async () => {
  expect(await post(jobFor({ script: 'x'.repeat(LIMITS.bytes + 1) }))).toMatchObject({
    code: 'too-large',
    values: { bytes: LIMITS.bytes },
  })
  for (const [headers, bytes] of [
    [{ 'Content-Length': MOST_BODY_BYTES + 1 }, 1],
    [{}, MOST_BODY_BYTES + 1],
  ]) {
    const sent = server.openPost(headers)
    sent.write(Buffer.alloc(bytes))
    expect((await once(sent, 'response'))[0].statusCode).toBe(413)
    sent.destroy()
  }
})
