import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { faultline } from './testing/faultline.ts'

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

test('a file that cannot be read is bad input', async () => {
  const { code, stderr } = await faultline('run', 'counter', '--config', join(folder, 'none.conf'))
  expect([code, stderr]).toEqual([2, expect.stringContaining('Could not read')])
})
