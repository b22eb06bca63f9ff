import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { afterAll, describe, expect, onTestFinished, test } from 'vitest'
import { start } from '../../cli/testing/faultline.ts'

const cwd = mkdtempSync(join(tmpdir(), 'runaway-'))
afterAll(() => rmSync(cwd, { recursive: true }))

const SHORT_TURNS = { FAULTLINE_TURN_CPU_MS: '200' }
const LITTLE_MEMORY = { FAULTLINE_MEMORY_MB: '100' }

/** The body is on line 3. */
function launch(body, env, [command, ...words] = ['run']) {
  const text = `import net from 'node:net'; import { defineScenario, single } from 'faultline'
    export default defineScenario({ topology: single(), clients: { async A({ sleep, note, hold, servers }) {
    ${body}
    } } })`
  writeFileSync(join(cwd, 'a.mjs'), text)
  const started = start([command, 'a.mjs', '--json', ...words], { cwd, env })
  onTestFinished(() => void started.child.kill('SIGKILL'))
  return started
}

async function refusalOf({ ended }) {
  const { code, stdout, stderr } = await ended
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' })
  return stderr.trim().split('\n').at(-1)
}

const LOOPS_WHEN_CUT = `net.connect(servers.master).on('error', () => {}).on('close', () => { for (;;); }).resume().write('PING\\r\\n'); await sleep(200)`

test('a search names the line and the faults that led a thread into an endless loop', () =>
  expect(refusalOf(launch(LOOPS_WHEN_CUT, SHORT_TURNS, ['explore', '--workers', '2']))).resolves.toMatch(
    /^faultline: a.mjs:3: A \(--seed 1 --fault .+\) computed for 200 ms of CPU time/,
  ))

test('Buffers that pile up are refused', () =>
  expect(
    refusalOf(launch('for (const all = []; ; await sleep(1)) all.push(Buffer.alloc(1e6, 1))', LITTLE_MEMORY)),
  ).resolves.toMatch(/100 MB of memory while A was running/))

test('endless notes are refused', () =>
  expect(refusalOf(launch("for (;;) note('x', 'y'.repeat(1e6))"))).resolves.toMatch(
    /a.mjs:3: A passed the limit of 200,000 notes/,
  ))

test('a search reports a run that dials without end, and goes on', async () => {
  const body = `net.connect(servers.master).on('error', () => {}).on('close', () => { const again = () => net.connect(servers.master).on('connect', function () { this.destroy(); again() }); again() }).resume().write('PING\\r\\n'); await sleep(30_000)`
  const words = ['explore', '--runs', '2', '--workers', '1', '--without', 'restart,lag,pause,partition']
  const { stdout } = await launch(body, {}, words).ended
  expect(JSON.parse(stdout)).toMatchObject({
    runs: 2,
    refused: {
      message: expect.stringMatching(/^a.mjs: A \(--seed 1 --fault .+\) dialled Redis 50,000 times/),
    },
  })
})

describe.runIf(process.env.FAULTLINE_SWEEP)('the other ways to run away', () => {
  const callsItself = (by) => `await new Promise(() => { const again = () => ${by}(again); again() })`

  test.each([
    ['for (;;);', SHORT_TURNS, /a.mjs:3: A computed/],
    ['for (;;) Date.now()', SHORT_TURNS, /a.mjs:3: A computed/],
    ['for (;;) await null', SHORT_TURNS, /a.mjs:\d: A computed/],
    ["/(a+)+$/.test('a'.repeat(60) + 'b')", SHORT_TURNS, /a.mjs:3: A computed/],
    [callsItself('process.nextTick'), SHORT_TURNS, /a.mjs:3: A computed/],
    [callsItself('queueMicrotask'), SHORT_TURNS, /a.mjs:3: A computed/],
    [callsItself('setImmediate'), {}, /a.mjs:3: A ran 250,000 timers/],
    [callsItself('setTimeout'), {}, /a.mjs:3: A ran 250,000 timers/],
    ["for (;;) console.log('x')", SHORT_TURNS, /a.mjs:3: A computed/],
    ["for (;;) await hold('x', () => {})", {}, /a.mjs:3: A passed the limit of 200,000/],
    ['for (const all = []; ; ) all.push({})', LITTLE_MEMORY, /a.mjs:3: .* 100 MB of memory/],
    [
      'for (const all = []; ; ) all.push(1)',
      { FAULTLINE_TURN_CPU_MS: '60000' },
      /a.mjs:3: .* 800 MB of memory/,
    ],
    ['for (const all = []; ; ) all.push({})', { NODE_OPTIONS: '--max-old-space-size=200' }, /MB of memory/],
    ['for (const all = []; ; ) all.push(Buffer.alloc(1e6, 1))', LITTLE_MEMORY, /a.mjs:3: .* MB of memory/],
  ])('%s', (body, env, pattern) => expect(refusalOf(launch(body, env))).resolves.toMatch(pattern))

  test('garbage is no runaway', async () => {
    const body = 'for (let i = 0; i < 30; i++) new Array(5e6).fill(i)'
    expect(await launch(body, LITTLE_MEMORY).ended).toMatchObject({ code: 0, stderr: '' })
  })

  test('the time for which the process is stopped does not count', async () => {
    const { child, ended } = launch('for (let i = 0; i < 1e9; i++);', { FAULTLINE_TURN_CPU_MS: '2500' })
    while (child.kill('SIGSTOP')) {
      await sleep(2600)
      child.kill('SIGCONT')
      await sleep(400)
    }
    expect(await ended).toMatchObject({ code: 0 })
  })
})
