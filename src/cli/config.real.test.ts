import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Redis } from 'ioredis-6'
import { afterAll, expect, onTestFinished, test, vi } from 'vitest'
import { faultline, start } from './testing/faultline.ts'

const folder = mkdtempSync(join(tmpdir(), 'faultline-config-'))
afterAll(() => rmSync(folder, { recursive: true }))

function file(name, text) {
  writeFileSync(join(folder, name), text)
  return join(folder, name)
}

const script = file(
  'a.redis',
  'CONFIG GET timeout\n@expect *"77"\nCONFIG GET logfile\n@expect *""\nCONFIG GET io-threads\n@expect *"1"',
)
const conf = file('redis.conf', `timeout 77\nlogfile ${folder}/log\nio-threads 2\nrequirepass hunter2`)

test('both worlds get the settings that take effect, and neither gets the rest', async () => {
  const { code, stdout } = await faultline('validate', script, '--config', conf, '--json')
  const [result] = JSON.parse(stdout).results
  expect([code, result.agree, result.real.verdict, result.config.applied]).toEqual([
    0,
    true,
    'holds',
    ['timeout 77'],
  ])
  expect(result.config.noEffect.map(({ line, why }) => [line, why])).toEqual([
    [3, 'not-modelled'],
    [4, 'password'],
    [2, 'no-bearing'],
  ])
  expect(stdout).not.toContain('hunter2')
})

test('a setting that only the model may have is refused by name', async () => {
  const { stdout } = await faultline('validate', 'counter', '--setting', 'rename-command KEYS ""', '--json')
  expect(JSON.parse(stdout).results[0]).toMatchObject({
    agree: null,
    reason: expect.stringContaining('rename-command'),
  })
})

test('resp takes the passwords and shows none, and says what CONFIG SET cannot do', async () => {
  const saved = join(folder, 'run.json')
  const words = [
    '--topology',
    'sentinel',
    '--config',
    conf,
    '--setting',
    'masterauth hunter2',
    '--save',
    saved,
  ]
  const { child, printed, ended } = start(['resp', '--port', '0', ...words])
  onTestFinished(() => child.kill())
  await vi.waitFor(() => expect(printed.stdout).toContain('Ctrl-C'), 20_000)
  const port = Number(/redis1 +127.0.0.1:(\d+)/.exec(printed.stdout)[1])
  const redis = new Redis({ host: '127.0.0.1', port, password: 'hunter2' })
  expect(await redis.config('GET', 'requirepass')).toEqual(['requirepass', 'hunter2'])
  await redis.config('SET', 'tcp-keepalive', 5)
  await redis.set('a', 1)
  expect(await redis.wait(2, 5000)).toBe(2)
  redis.disconnect()
  child.stdin.write('quit\n')
  const { stdout } = await ended
  expect(stdout).toMatch(/timeout 77[^]*io-threads[^]*`tcp-keepalive` is not modelled/)
  expect(stdout + readFileSync(saved, 'latin1')).not.toContain('hunter2')
})

test('a file that cannot be read is bad input', async () => {
  const { code, stderr } = await faultline('run', 'counter', '--config', join(folder, 'none.conf'))
  expect([code, stderr]).toEqual([2, expect.stringContaining('Could not read')])
})
