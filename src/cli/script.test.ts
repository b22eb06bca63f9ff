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

test("--fault strikes at its time, among the script's own lines", async () => {
  const faults = ['crash:redis1@100', 'restart:redis1@200']
  const flags = faults.flatMap((fault) => ['--fault', fault])
  const { code, stdout } = await run('SET k v\n@sleep 1s\nGET k\n@expect (nil)', '--json', ...flags)
  expect([code, JSON.parse(stdout).faults]).toEqual([0, faults])
})

test('the transcript shows each fault, and what an @await waited for', async () => {
  const { stdout } = await run(
    '@topology sentinel\n@lag redis1 redis2 1.5s\n@partition redis1 redis3\n@await failover\n@heal',
  )
  expect(stdout).toMatch(
    /2 {2}@lag redis1 redis2 1500ms\n3 {2}@partition redis1 redis3\n4 {2}@await failover\n {3}\(redis2, [\d.]+ s\)\n5 {2}@heal/,
  )
})

test('@say is told as typed, in its place, and changes no reply', async () => {
  const words = [`It's "late" # {line} \`a\` \` \\n 锁过期了`, ': $ redis-cli GET k | wc', '😀'.repeat(300)]
  const script = `@say ${words[0]}\nredis> SET k v\n@SAY ${words[1]}\n@expect OK\n@sleep 1s\n＠say ${words[2]}`
  const { story, replies, verdict } = JSON.parse((await run(script, '--json')).stdout)
  expect(story.map(({ text }) => text)).toEqual([words[0], expect.stringContaining('SET'), ...words.slice(1)])
  expect(story[3].atMs - story[2].atMs).toBeCloseTo(1000)
  expect([verdict, replies]).toEqual(['holds', [{ line: 2, client: 'default', text: 'OK' }]])
  expect((await run(script)).stdout).toContain(
    `1  @say ${words[0]}\n2  > SET k v\n   OK\n3  @say ${words[1]}\n`,
  )
  expect((await run('@say Nobody sends a thing.')).stdout).toContain('1  @say Nobody sends a thing.')
})

test('a failed @expect exits 1, after a transcript that cannot command the terminal', async () => {
  const { code, stdout } = await run('"\\x1b[2J"\nGET k\n@expect OK')
  expect(code).toBe(1)
  expect(stdout).toContain('2  > GET k\n   (nil)\n')
  expect(stdout).toContain('Line 3 expects `OK`')
  expect(stdout).not.toContain('\x1b')
})

test('a skipped line is in the transcript and in the JSON, with its reason', async () => {
  const text = 'redis[1]> 2 INCR n\n(integer) 1\nGET n'
  expect((await run(text)).stdout).toMatch(
    /^1 {2}\[1\]> 2 INCR n\n.*1\n.*2\n2 {2}\(skipped: pasted output\) \(integer\) 1\n3 .*Put > before it.* GET n\n/,
  )
  expect(JSON.parse((await run(text, '--json', '--lang', 'zh')).stdout).skipped).toMatchObject([
    { line: 2, why: 'output', reason: '已跳过：粘贴进来的输出' },
    { line: 3, why: 'no-prompt', text: 'GET n' },
  ])
})

test.each([
  ['# Network\nbind 127.0.0.1 -::1\nport 6379\nreplicaof a 1\nsave 900 1', /line 2: .*such as redis\.conf/],
  ['port 26379\nsentinel monitor mymaster 127.0.0.1 6379 2', /such as sentinel\.conf/],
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
