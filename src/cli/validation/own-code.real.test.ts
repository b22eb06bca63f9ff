import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, onTestFinished, test } from 'vitest'
import { parseSavedRealRun } from '../../saved/parse-saved-run.ts'
import { faultline } from '../testing/faultline.ts'

const folder = mkdtempSync(join(tmpdir(), 'own-code-'))
afterAll(() => rmSync(folder, { recursive: true }))

function fileOf(name, body, topology = 'single()') {
  const file = join(folder, `${name}.mjs`)
  writeFileSync(
    file,
    `import assert from 'node:assert/strict'
    import { once } from 'node:events'
    import net from 'node:net'
    import { defineScenario, single } from 'faultline'
    const ask = async (socket, line) => (socket.write(line + '\\r\\n'), String((await once(socket, 'data'))[0]))
    export default defineScenario({ topology: ${topology}, clients: { async A({ servers, sleep, note }) { ${body} } } })`,
  )
  return file
}

async function validate(file, faults = [], ...words) {
  const ended = await faultline(
    'validate',
    file,
    '--json',
    ...faults.flatMap((it) => ['--fault', it]),
    ...words,
  )
  return { ...ended, ...(ended.stdout && JSON.parse(ended.stdout).results[0]) }
}

test.concurrent('a reset lands while a reply is on its way, and the run is saved', async () => {
  const saved = join(folder, 'run.json')
  const result = await validate(
    'examples/own-code/counter.ts',
    ['reset:B@1.3'],
    '--set',
    'likes=3',
    '--save',
    saved,
  )
  expect(result).toMatchObject({ code: 0, agree: true, real: { verdict: 'violated' } })
  expect(result.checks).toContainEqual(
    expect.objectContaining({ name: 'place', real: 'examples/own-code/counter.ts:19' }),
  )
  expect(result.staging[0]).toContain("B's INCR no. 1 had run and its reply was held back")
  expect(parseSavedRealRun(readFileSync(saved, 'utf8')).job.faults).toEqual(['reset:B@1.3'])
})

test.concurrent('a paused server accepts, and a dead one resets and then refuses', async () => {
  const file = fileOf(
    'outage',
    `const socket = net.connect(servers.master)
    await once(socket, 'connect')
    socket.write('PING\\r\\n')
    await assert.rejects(once(socket, 'data'), { code: 'ECONNRESET' })
    await sleep(50)
    await assert.rejects(once(net.connect(servers.master), 'connect'), { code: 'ECONNREFUSED' })`,
  )
  const result = await validate(file, ['pause:redis1@0', 'crash:redis1@100'])
  expect(result).toMatchObject({ agree: true, real: { verdict: 'holds' } })
})

test.concurrent('a partition stalls a dial, and a client can be skewed, paused and restarted', async () => {
  const file = fileOf(
    'client',
    `const socket = net.connect(servers.master)
    await once(socket, 'connect')
    const openedMs = performance.now()
    if ((await ask(socket, 'INCR lives')) === ':2\\r\\n') {
      const seconds = Number((await ask(socket, 'TIME')).split('\\r\\n')[2])
      return assert.ok(Date.now() / 1000 - seconds > 90)
    }
    assert.ok(openedMs >= 99)
    await sleep(100)
    assert.fail('It was to be frozen, and then killed')`,
  )
  const faults = [
    'partition:A@0',
    'heal@100',
    'skew:A,100s@110',
    'pause:A@150',
    'crash:A@300',
    'restart:A@310',
  ]
  expect(await validate(file, faults)).toMatchObject({ agree: true, real: { verdict: 'holds' } })
})

test.concurrent('a vetoed command or setting is not staged', async () => {
  const sends = fileOf('vetoed', `await ask(net.connect(servers.master), 'SHUTDOWN ABORT')`)
  expect(await validate(sends)).toMatchObject({
    code: 0,
    agree: null,
    reason: expect.stringContaining('SHUTDOWN'),
  })
  const sets = fileOf('setting', '', `single({ config: { dbfilename: 'mine.rdb' } })`)
  expect(await validate(sets)).toMatchObject({ agree: null, reason: expect.stringContaining('dbfilename') })
})

test('a port that Faultline did not start is never dialled, even if only the real run asks', async () => {
  let calls = 0
  const stranger = createServer((socket) => (calls++, socket.destroy())).listen(0, '127.0.0.1')
  await once(stranger, 'listening')
  onTestFinished(() => stranger.close())
  const { port } = stranger.address()
  const file = fileOf(
    'stranger',
    `if (servers.master.host === '127.0.0.1') await once(net.connect(${port}), 'connect')`,
  )
  const { code, stderr } = await validate(file)
  expect({ failed: code !== 0, stderr, calls }).toEqual({
    failed: true,
    stderr: expect.stringContaining(`:${port}`),
    calls: 0,
  })
})
