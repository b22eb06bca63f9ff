import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { faultline } from './testing/faultline.ts'

const folder = mkdtempSync(join(tmpdir(), 'faultline-scripts-'))
afterAll(() => rmSync(folder, { recursive: true }))

function run(content, ...flags) {
  const path = join(folder, 'script.redis')
  writeFileSync(path, content)
  return faultline('run', path, ...flags)
}

test('a file gives its replies', async () => {
  const { code, stdout } = await run('\ufeffSET k v\r\n\r\nA: GET k\r\n@expect "v"\r\n', '--json')
  expect(code).toBe(0)
  expect(JSON.parse(stdout).replies).toEqual([
    { line: 1, client: 'default', text: 'OK' },
    { line: 3, client: 'A', text: '"v"' },
  ])
})

test('a failed @expect exits 1, after a transcript that cannot command the terminal', async () => {
  const { code, stdout } = await run('"\\x1b[2J"\nGET k\n@expect OK')
  expect(code).toBe(1)
  expect(stdout).toContain('2  > GET k\n   (nil)\n')
  expect(stdout).toContain('Line 3 expects `OK`')
  expect(stdout).not.toContain('\x1b')
})

test.each([
  ['SET k "v\nPING\n@config all hz fast', /line 1: The quote " is never closed.*\n.*line 3: .*hz/],
  [Buffer.from('\ufeffPING', 'utf16le'), /not UTF-8/],
  ['#'.repeat(5 * 2 ** 20), /limit of 4 MiB/],
])('bad input exits 2: %#', async (content, cause) => {
  expect(await run(content, '--json')).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(cause),
  })
})

test('a missing file is named', async () => {
  const { code, stderr } = await faultline('run', join(folder, 'absent.redis'))
  expect([code, stderr]).toEqual([2, expect.stringContaining('Could not read')])
})
