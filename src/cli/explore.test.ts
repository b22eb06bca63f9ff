import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { expect, onTestFinished, test } from 'vitest'
import { unpackScript } from '../source/links.ts'
import { parseAddress } from '../ui/address/address.ts'
import { faultline, start } from './testing/faultline.ts'

const WORDS = 'explore double-write --variant delete-after --seed 3 --set fillMs=50 --runs 600 --json'.split(
  ' ',
)

test('a finding is the same on any number of threads, and replays', async () => {
  const [one, three] = await Promise.all(['1', '3'].map((count) => faultline(...WORDS, '--workers', count)))
  expect(three.stdout).toBe(one.stdout)
  const { runs, smallest } = JSON.parse(one.stdout)
  expect([one.code, runs]).toEqual([0, 600])
  expect(smallest.url).toContain('#/s/double-write?variant=delete-after&seed=3&fillMs=50&fault=')
  const replay = JSON.parse((await faultline('run', ...smallest.args, '--json')).stdout)
  expect(replay).toMatchObject({ verdict: 'violated', seed: 3, faults: smallest.faults })
})

test('a script is searched, and both its args and its url replay the finding', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'faultline-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const file = join(folder, 'my script.redis')
  const text = 'SET k v\n@sleep 1s\nGET k\n@expect "v"\n'
  writeFileSync(file, text)
  const explore = (...more) => faultline('explore', file, '--runs', '40', '--seed', '3', ...more)
  const [json, told, plain] = await Promise.all([explore('--json'), explore(), faultline('run', file)])
  expect([json.code, plain.code]).toEqual([0, 0])
  expect(told.stdout).toContain(`npx faultline run '${file}' `)
  const { args, faults, url } = JSON.parse(json.stdout).smallest
  const replay = await faultline('run', ...args, '--json')
  expect([replay.code, JSON.parse(replay.stdout)]).toMatchObject([
    1,
    { verdict: 'violated', seed: 3, faults },
  ])
  const address = parseAddress(url)
  expect(address).toMatchObject({ path: '/playground', seed: '3', faults })
  expect(await unpackScript(address.params.script)).toEqual({ text })
})

test('Ctrl-C prints what was tried and found so far, and then ends the command', async () => {
  const interrupted = async (...more) => {
    const { child, printed, ended } = start([
      ...'explore counter --runs 1000000 --workers 1'.split(' '),
      ...more,
    ])
    while (!/and [1-9]\d* broke it/.test(printed.stderr)) await once(child.stderr, 'data')
    child.kill('SIGINT')
    return ended
  }
  const [told, json] = await Promise.all([interrupted(), interrupted('--json')])
  expect([told.signal, json.signal]).toEqual(['SIGINT', 'SIGINT'])
  expect(told.stdout).toMatch(/interrupted[^]* of [\d,]+ schedules broke it[^]*npx faultline run counter/)
  const report = JSON.parse(json.stdout)
  expect(report).toMatchObject({ interrupted: true, smallest: { hasMargin: null } })
  expect(report.runs).toBeLessThan(1_000_000)
  const replay = await faultline('run', ...report.smallest.args, '--json')
  expect(JSON.parse(replay.stdout).verdict).toBe('violated')
})

test("a user's own file fails the command, and its finding is told, replayed and saved", async () => {
  const folder = mkdtempSync(join(tmpdir(), 'faultline-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const saved = join(folder, 'run.json')
  const file = fileURLToPath(new URL('../explore/own-code/testing/counter.js', import.meta.url))
  const { code, stdout } = await faultline(
    'explore',
    file,
    '--first',
    '--without',
    'restart:servers,pause,lag,partition',
    '--workers',
    '2',
    '--save',
    saved,
  )
  expect(code).toBe(1)
  expect(stdout).toMatch(/Never restarted: A[^]*counter\.js:\d+[^]*add --without reset:clients/)
  const [, fault] = /Replay it: +npx faultline run \S+ --fault (reset:A@[\d.]+)\n/.exec(stdout)
  expect(readFileSync(saved, 'utf8')).toContain(fault)
})

test('finding nothing is not called a proof', async () => {
  const { code, stdout } = await faultline(
    ...'explore counter --variant incr --runs 20 --without skew'.split(' '),
  )
  expect(code).toBe(0)
  expect(stdout).toMatch(
    /0 of 20 schedules[^]*tried: crash, restart:clients, partition:clients, lag:clients, pause, reset\.[^]*Left out: restart:servers[^]*no proof/,
  )
})

test.each([
  ['--runs 0', '--runs'],
  ['--without pauses', 'The kinds are'],
])('%s is bad input', async (words, cause) => {
  expect(await faultline('explore', 'counter', ...words.split(' '))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(cause),
  })
})
