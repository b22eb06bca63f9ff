import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { start } from '../testing/faultline.ts'

const PACKAGES = join(import.meta.dirname, '../../../node_modules')

/** `packages` gives, for each name in the project, the name under which this checkout has that version. */
function project(packages, manifest = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'init-'))
  onTestFinished(() => rmSync(cwd, { recursive: true }))
  mkdirSync(join(cwd, 'node_modules'))
  for (const [name, alias] of Object.entries(packages))
    symlinkSync(join(PACKAGES, alias), join(cwd, 'node_modules', name))
  const dependencies = Object.fromEntries(
    Object.keys(packages)
      .slice(0, 1)
      .map((name) => [name, '*']),
  )
  writeFileSync(join(cwd, 'package.json'), JSON.stringify({ dependencies, ...manifest }))
  return { cwd, faultline: (...words) => start(words, { cwd }).ended }
}

const TYPED = { devDependencies: { typescript: '*' } }
const MODULE = { type: 'module' }
const PROJECTS = [
  [{ ioredis: 'ioredis' }, TYPED, 'ts'],
  [{ ioredis: 'ioredis-4' }, {}, 'cjs'],
  [{ ioredis: 'ioredis-4' }, MODULE, 'mjs'],
  [{ ioredis: 'ioredis-6' }, {}, 'cjs'],
  [{ redis: 'redis-4' }, {}, 'cjs'],
  [{ redis: 'redis-5' }, MODULE, 'mjs'],
  [{ redis: 'redis' }, TYPED, 'ts'],
  [{ bullmq: 'bullmq', ioredis: 'ioredis' }, MODULE, 'mjs'],
  [{ bull: 'bull' }, {}, 'cjs'],
]

test.each(process.env.FAULTLINE_SWEEP ? PROJECTS : PROJECTS.slice(0, 1))(
  'the file for %o holds with no fault, and the search breaks its assertion',
  async (packages, manifest, ending) => {
    const { faultline } = project(packages, manifest)
    const file = `redis.scenario.${ending as string}`
    expect((await faultline('init')).stdout).toContain(`Wrote ${file}, for ${Object.keys(packages)[0]} `)
    const { smallest } = JSON.parse(
      (await faultline('explore', file, '--first', '--runs', '40', '--workers', '1', '--json')).stdout,
    )
    expect(smallest.faults).not.toEqual([])
    expect((await faultline('run', ...smallest.args)).stdout).toMatch(
      /Redis counts \d+ likes|was sent [02-9] times/,
    )
  },
)

test('it never overwrites, and says what to install', async () => {
  const { cwd, faultline } = project({})
  writeFileSync(join(cwd, 'mine.ts'), 'mine')
  expect(await faultline('init')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('npm install ioredis'),
  })
  expect(await faultline('init', 'mine.ts', '--library', 'redis')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('exists already'),
  })
  expect(readFileSync(join(cwd, 'mine.ts'), 'utf8')).toBe('mine')
})
