import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { faultline } from '../../cli/testing/faultline.ts'

const MOST_SCHEDULES = '1000'
const SEEDS = Array.from({ length: Number(process.env.FAULTLINE_SEEDS ?? 1) }, (_, index) => index + 1)
const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url))

// Each has its broken and its fixed package, a call of a program with `library`, and the failure that it leads to.
const QUICK = [
  [
    'ioredis issue 2193',
    'ioredis',
    'ioredis-6',
    'settles(library, { autoResendUnfulfilledCommands: false })',
    /stuck/,
  ],
  ['ioredis issue 1718, which takes a second fault', 'ioredis-4', 'ioredis-6', 'settles(library)', /stuck/],
]
const SWEPT = [
  ['ioredis pull request 2187', 'ioredis@6.0.0', 'ioredis@6.2.0', 'subscribes(library)', /MaxRetries/],
  [
    'ioredis pull request 1497',
    'ioredis@4.27.9',
    'ioredis@6.2.0',
    'pipelinesScript(library)',
    /never loaded/,
  ],
  ['BullMQ issue 4378', 'bullmq@5.81.2', 'bullmq@6.9.0', 'worksOn(library, true)', /never works/],
  ['BullMQ issue 4585', 'bullmq@6.1.2', 'bullmq@6.9.0', 'worksOn(library, false)', /never works/],
  [
    'redis-semaphore issue 175',
    'redis-semaphore@5.2.0',
    'redis-semaphore@5.8.0',
    "hearsOfLoss(require('ioredis'), library)",
    /never told/,
  ],
]

const root = mkdtempSync(join(tmpdir(), 'faultline-'))
afterAll(() => rmSync(root, { recursive: true }))

function folderNamed(name) {
  const folder = join(root, name)
  mkdirSync(folder)
  cpSync(pathOf('testing/bug-programs.js'), join(folder, 'programs.mjs'))
  return folder
}

const aliasOf = (spec) => spec.replace('@', '-')

/** Searches the broken package, and replays the finding on both. */
async function hunt(folder, [, broken, fixed, call, failure], ...options) {
  const [brokenFile, fixedFile] = [broken, fixed].map((spec) => {
    const file = join(folder, `${aliasOf(spec)}.cjs`)
    const library = `const library = require('${aliasOf(spec)}')`
    writeFileSync(file, `${library}\nmodule.exports = require('./programs.mjs').${call}\n`)
    return file
  })
  const { code, stdout } = await faultline(
    'explore',
    brokenFile,
    '--runs',
    MOST_SCHEDULES,
    '--first',
    '--json',
    ...options,
  )
  const { smallest } = JSON.parse(stdout)
  const [{ kind, message }] = smallest.violations
  const onFixed = await faultline('run', fixedFile, ...smallest.args.slice(1), '--json')
  return { code, isThatBug: failure.test(`${kind} ${message}`), onFixed: JSON.parse(onFixed.stdout).verdict }
}

const FOUND = { code: 1, isThatBug: true, onFixed: 'holds' }

describe('with the installed packages', { timeout: 0 }, () => {
  const folder = folderNamed('installed')
  symlinkSync(pathOf('../../../node_modules'), join(folder, 'node_modules'))
  test.each(QUICK)('the search finds %s', async (...bug) => {
    expect(await hunt(folder, bug, '--workers', '1')).toEqual(FOUND)
  })
})

describe.runIf(process.env.FAULTLINE_SWEEP)('with older releases', { timeout: 0 }, () => {
  const folder = folderNamed('releases')
  beforeAll(() => {
    const specs = new Set(SWEPT.flatMap(([, broken, fixed]) => [broken, fixed]))
    const packages = ['ioredis@5.11', ...[...specs].map((spec) => `${aliasOf(spec)}@npm:${spec}`)]
    writeFileSync(join(folder, 'package.json'), '{}')
    execFileSync('npm', ['install', '--legacy-peer-deps', '--ignore-scripts', ...packages], { cwd: folder })
  }, 0)
  describe.each(SEEDS)('from seed %i', (seed) => {
    test.each(SWEPT)('the search finds %s', async (...bug) => {
      // That release has the bug of issue 1718 too, which a reset would find first.
      const without = bug[0].includes('1497') ? ['--without', 'reset,partition'] : []
      expect(await hunt(folder, bug, '--seed', String(seed), ...without)).toEqual(FOUND)
    })
  })
})
