import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { jobFor, startServer } from '../src/cli/testing/local-server.ts'
import { receiptPath } from '../src/saved/receipts.ts'

// Installs the last commit outside the checkout, in both ways that a user can.

const scratch = mkdtempSync(join(tmpdir(), 'faultline-package-'))
afterAll(() => rmSync(scratch, { recursive: true }))

const downloads = join(scratch, 'downloads')
const env = {
  // A user's shell has neither npm's settings for this checkout nor Vitest's mode.
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_config_local_prefix|NODE_ENV)$/.test(name)),
  ),
  REDISMS_DOWNLOAD_DIR: downloads,
  PLAYWRIGHT_BROWSERS_PATH: downloads,
}
const runIn = (cwd, program, ...words) => promisify(execFile)(program, words, { cwd, env })

async function pack() {
  const clone = join(scratch, 'clone')
  await runIn('.', 'git', 'clone', '.', clone)
  await runIn(clone, 'npm', 'ci', '--ignore-scripts')
  await runIn(clone, 'npm', 'pack')
  return join(
    clone,
    readdirSync(clone).find((name) => name.endsWith('.tgz')),
  )
}

// Both projects find these in the folder above them.
const TOOLS = ['ioredis@5', 'jest@30', 'vitest@4', 'typescript@5', '@types/node@20']
beforeAll(async () => {
  writeFileSync(join(scratch, 'package.json'), '{}')
  await runIn(scratch, 'npm', 'install', '--no-audit', ...TOOLS)
})
const tool = (name) => join(scratch, 'node_modules/.bin', name)

const SUITE = `
  const globals = () => [setTimeout, Date, Math.random, process.nextTick, ...Object.keys(globalThis)]
  const before = globals()
  const losesData = { faults: ['power-cut:redis1@300', 'restart:redis1@400'], workers: 1 }
  const [ran, explored] = await Promise.all([run(FILE), explore(FILE, losesData)])
  assert.equal(ran.verdict, 'holds')
  assert.deepEqual(explored.smallest.faults, losesData.faults)
  await assert.rejects(check(FILE, losesData), { name: 'AssertionError', message: /redis.scenario.cjs:\\d+[^]*Replay it/ })
  assert.deepEqual(globals(), before)`
const IMPORTS = `import assert from 'node:assert/strict'
  import { check, explore, run } from 'faultline'
  const FILE = new URL('redis.scenario.cjs', import.meta.url)`
const SUITES = {
  'jest.test.js': `const assert = require('node:assert/strict')
    const { check, explore, run } = require('faultline')
    const FILE = require.resolve('./redis.scenario.cjs')
    jest.useFakeTimers()
    test('likes', async () => {${SUITE}}, 100_000)`,
  'vitest.test.mjs': `${IMPORTS}
    import { test, vi } from 'vitest'
    vi.useFakeTimers()
    test('likes', async () => {${SUITE}}, 100_000)`,
  'node.test.mjs': `${IMPORTS}
    import { test } from 'node:test'
    test('likes', async () => {${SUITE}})`,
}
const TYPED = `import { defineScenario, run, single } from 'faultline'
  // @ts-expect-error
  defineScenario({ topology: single(), params: { likes: 1 }, clients: { A: ({ params }) => params.lieks } })
  // @ts-expect-error
  void run('a.ts', { runs: 1 })
  void run('a.ts').then(({ verdict }) => verdict satisfies 'holds' | 'violated' | 'unknown')`

describe.each([
  ['tarball', pack],
  ['git', () => `git+${pathToFileURL('.').href}`],
])('installed from %s', (name, source) => {
  const project = join(scratch, name)
  const root = join(project, 'node_modules/faultline')
  const faultline = async (...words) =>
    JSON.parse((await runIn(project, 'node_modules/.bin/faultline', ...words, '--json')).stdout)
  let installed

  beforeAll(async () => {
    mkdirSync(project)
    writeFileSync(join(project, 'package.json'), '{}')
    installed = await runIn(project, 'npm', 'install', '--no-audit', '--loglevel=warn', await source())
  })

  test('it brings only what a user needs', () => {
    expect(installed.stderr).not.toContain('EBADENGINE')
    expect(existsSync(downloads)).toBe(false)
    expect(readdirSync(join(project, 'node_modules'))).not.toContain('redis-memory-server')
    expect(
      readdirSync(root)
        .filter((entry) => !entry.endsWith('.md'))
        .sort(),
    ).toEqual(['LICENSE', 'bin', 'dist', 'docs', 'examples', 'package.json'])
    expect(readFileSync(join(root, 'dist/cli/licenses.md'), 'utf8')).toContain('lua-redis-wasm')
    expect(readFileSync(join(root, 'dist/cli/licenses-programs.md'), 'utf8')).toContain('## ioredis')
  })

  test('it runs and explores', async () => {
    expect(await faultline('run', 'lock-loss')).toMatchObject({ verdict: 'violated' })
    const { smallest } = await faultline('explore', 'lock-loss', '--variant', 'redlock', '--first')
    expect(smallest.faults).not.toEqual([])
  })

  describe('in a test suite', () => {
    beforeAll(async () => {
      await runIn(project, 'node_modules/.bin/faultline', 'init')
      for (const [file, text] of Object.entries(SUITES)) writeFileSync(join(project, file), text)
    })

    test.each([
      ['jest', tool('jest'), ['jest.test.js'], /1 passed/],
      ['vitest', tool('vitest'), ['run', 'vitest.test.mjs'], /1 passed/],
      ['node --test', process.execPath, ['--test', 'node.test.mjs'], /pass 1/],
    ])('it works under %s', async (_, program, words, passed) => {
      const { stdout, stderr } = await runIn(project, program, ...words)
      expect(stdout + stderr).toMatch(passed)
    })

    test('its types hold for ES modules and for CommonJS', async () => {
      const files = ['likes.ts', 'likes.mts', 'typed.cts', 'typed.mts']
      for (const file of files)
        if (file.startsWith('typed')) writeFileSync(join(project, file), TYPED)
        else await runIn(project, 'node_modules/.bin/faultline', 'init', file)
      const strict = ['--noEmit', '--strict', '--noUncheckedIndexedAccess', '--module', 'nodenext']
      expect(await runIn(project, tool('tsc'), ...strict, ...files)).toMatchObject({ stdout: '' })
    })
  })

  test('it validates an example, Lua included', async () => {
    const { results } = await faultline('validate', join(root, 'examples/lua-reply-types.redis'))
    expect(results).toMatchObject([{ agree: true }])
  })

  test('it serves the page, its receipts and live runs', async () => {
    const { child, get, post } = await startServer([], { root })
    onTestFinished(() => void child.kill())
    const [, script] = /<script[^>]* src="\.(.+?)"/.exec((await get('/')).body)
    for (const path of [script, '/favicon.svg', `/${receiptPath('lock-loss', 'single-master')}`])
      expect(await get(path)).toMatchObject({ status: 200 })
    expect(await post(jobFor({ script: 'SET a 1\nGET a' }))).toMatchObject({ result: { agree: true } })
  })
})
