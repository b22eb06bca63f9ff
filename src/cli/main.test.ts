import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { SCENARIO_IDS } from '../catalogue/index.ts'
import { chooseAll } from './choices.ts'
import { faultline, installInto, start } from './testing/faultline.ts'

async function json(...words) {
  const { code, stdout } = await faultline(...words, '--json')
  expect(code).toBe(0)
  return JSON.parse(stdout)
}

function installed(...parts) {
  const root = mkdtempSync(join(tmpdir(), 'installed-'))
  onTestFinished(() => rmSync(root, { recursive: true }))
  installInto(root, ...parts)
  return root
}

test('list gives each scenario with its variants and defaults', async () => {
  const scenarios = await json('list')
  expect(scenarios.map(({ id }) => id)).toEqual(SCENARIO_IDS)
  expect(scenarios[0]).toEqual({
    id: 'lock-loss',
    title: expect.any(String),
    variants: expect.arrayContaining(['single-master', 'redlock']),
    params: expect.objectContaining({ leaseMs: 30_000 }),
  })
  expect((await faultline('list')).stdout).toMatch(/leaseMs +30000 +1 to 60000/)
})

test('run reports a violation, exits 0, and repeats for the same seed alone', async () => {
  const result = await json('run', 'lock-loss')
  expect(result).toMatchObject({
    scenario: 'lock-loss',
    variant: 'single-master',
    seed: 1,
    params: { workMs: 10_000 },
    verdict: 'violated',
    violations: [{ kind: 'lost-update', message: expect.stringContaining('90') }],
    madeProgress: true,
    hadSplitElection: false,
    metrics: { lostUpdates: 1 },
    events: expect.any(Number),
    simulatedMs: expect.any(Number),
  })
  expect(await json('run', 'lock-loss', '--seed', '1')).toEqual(result)
  expect((await json('run', 'lock-loss', '--seed', '2')).digest).not.toBe(result.digest)
})

test('every --set applies', async () => {
  expect(await json('run', 'lock-loss', '--set', 'crashAfterMs=900', '--set', 'workMs=5000')).toMatchObject({
    verdict: 'holds',
    params: { crashAfterMs: 900, workMs: 5000 },
  })
})

test('every --fault applies, and run says why it cannot tell', async () => {
  const words = ['run', 'lock-loss', '--fault', 'pause:A@0.05s', '--fault', 'crash:sentinel3@10']
  expect(await json(...words)).toMatchObject({
    faults: ['crash:sentinel3@10', 'pause:A@50'],
    verdict: 'unknown',
    reason: expect.stringContaining('A was frozen'),
  })
  expect((await faultline(...words)).stdout).toMatch(/UNKNOWN: .*\nA was frozen/)
  expect(await json('run', 'lock-loss')).toMatchObject({ faults: [], verdict: 'violated' })
})

test('run tells the story with its times, in either language', async () => {
  expect((await faultline('run', 'lock-loss')).stdout).toMatch(
    /0\.100 s {2}redis1 [^]*VIOLATED[^]*lostUpdates +1/,
  )
  expect((await faultline('run', 'lock-loss', '--lang', 'zh')).stdout).toMatch(/0\.100 s .*\p{Script=Han}/u)
})

test.each([
  ['frob', /unknown command 'frob'[^]*validate/],
  ['run lock-loss --frob', /unknown option '--frob'[^]*--variant/],
  ['run lock-loss extra', /too many arguments/],
  ['run --json', /Name a scenario.*lock-loss/],
  ['run nope --json', /"nope".*lock-loss, avalanche/],
  ['run lock-loss --variant nope', /"nope".*single-master/],
  ['run lock-loss --set __proto__=1', /"__proto__".*leaseMs/],
  ['run lock-loss --set leaseMs', /"leaseMs".*name=value/],
  ['run lock-loss --set leaseMs=0', /“Lease” \(leaseMs\) cannot be "0".*1 to 60000/],
  ['run lock-loss --seed 1.5', /seed cannot be "1.5"/],
  ['run lock-loss --lang fr', /'fr'.*en, zh/],
  ['run lock-loss --fault crash:redis1', /crash:redis1.*crash:NAME@MS/],
  ['run lock-loss --fault crash:redis9@5', /redis9.*redis1/],
  ['validate lock-loss --fault resume:redis1@5', /resume:redis1@5.*not paused/],
  ['validate', /Name a scenario/],
  ['validate lock-loss --all', /not both/],
  ['validate --all --variant nope', /"nope".*redlock.*jitter/],
  ['validate --all --set nope=1', /"nope".*leaseMs.*hashes/],
  ['--port 70000', /--port cannot be "70000".*0 to 65535/],
])('`%s` exits 2 and names the cause', async (words, cause) => {
  expect(await faultline(...words.split(' '))).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(cause),
  })
})

test('with --all, a variant and a parameter go to the scenarios that have them', async () => {
  expect((await chooseAll({ variant: 'jitter' })).map(({ scenario }) => scenario.id)).toEqual(['avalanche'])
  const setups = await chooseAll({ set: ['workMs=70'] })
  expect(new Set(setups.map(({ scenario }) => scenario.id))).toEqual(new Set(SCENARIO_IDS))
  expect(setups[0].params.workMs).toBe(70)
})

test('serve is the default command, and says when its port is taken', async () => {
  const { child, printed } = start(['--port', '0'])
  onTestFinished(() => void child.kill())
  await vi.waitUntil(() => printed.stdout.includes('\n'), { timeout: 30_000 })
  const [address, port] = /http:\/\/127\.0\.0\.1:(\d+)\//.exec(printed.stdout)
  expect(await (await fetch(address)).text()).toContain('Faultline')
  expect((await fetch(`${address}missing.js`)).status).toBe(404)
  expect(await faultline('serve', '--port', port)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`Port ${port} is already in use`),
  })
})

test('with no Redis, run works and validate says how to get one', async () => {
  const root = installed('bin', 'dist/cli')
  const options = { root, env: { PATH: root, FAULTLINE_REDIS_SERVER: '' } }
  expect((await start(['run', 'lock-loss'], options).ended).code).toBe(0)
  expect(await start(['validate', 'lock-loss', '--json'], options).ended).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/no redis-server on PATH[^]*apt install redis-server/),
  })
})

test('before a build, the command says to build', async () => {
  expect(await start(['list'], { root: installed('bin') }).ended).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('npm run build'),
  })
})
