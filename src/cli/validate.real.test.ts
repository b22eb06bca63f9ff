import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, describe, expect, test, vi } from 'vitest'
import { loadScenario } from '../catalogue/index.ts'
import { findRedis } from '../real/find-redis.ts'
import { leftoversIn, processesUnder } from '../real/testing/leftovers.ts'
import { start } from './testing/faultline.ts'

const scratch = mkdtempSync(join(tmpdir(), 'validate-'))
afterAll(() => rmSync(scratch, { recursive: true }))

const variantsOf = async (id) => Object.keys((await loadScenario(id)).variants)

function validate(words, env = {}) {
  const folder = mkdtempSync(join(scratch, 'tmp-'))
  return { folder, ...start(['validate', ...words.split(' ')], { env: { TMPDIR: folder, ...env } }) }
}

async function resultsOf(words) {
  const { folder, ended } = validate(`${words} --json`)
  const { code, stdout, stderr } = await ended
  if (code !== 0) throw new Error(`validate ${words} exited ${code}\n${stdout}${stderr}`)
  expect(leftoversIn(folder)).toEqual([])
  const { redisVersion, results } = JSON.parse(stdout)
  expect(redisVersion).toMatch(/^\d+\.\d+\.\d+$/)
  return results
}

// These runs mostly wait, so they share the machine well.
describe.concurrent('lock-loss', async () => {
  const staged = (await variantsOf('lock-loss')).filter((variant) => variant !== 'zookeeper')

  test.each(staged)('%s agrees', async (variant) => {
    const results = await resultsOf(`lock-loss --variant ${variant} --set workMs=5000`)
    expect(results).toMatchObject([{ variant, agree: true, real: { verdict: results[0].model.verdict } }])
  })

  test('the lock survives a crash that comes after replication', async () => {
    const results = await resultsOf(
      'lock-loss --variant single-master --set workMs=5000 --set crashAfterMs=900',
    )
    expect(results).toMatchObject([{ agree: true, real: { verdict: 'holds' } }])
  })
})

test('zookeeper is marked as not staged, and does not fail the command', async () => {
  expect(await resultsOf('lock-loss --variant zookeeper')).toMatchObject([
    { model: { verdict: 'holds' }, real: null, agree: null, reason: expect.stringContaining('lock service') },
  ])
})

test.each(await variantsOf('avalanche'))('avalanche %s agrees', async (variant) => {
  expect(await resultsOf(`avalanche --variant ${variant}`)).toMatchObject([{ variant, agree: true }])
})

test('every Bloom variant agrees, reply for reply', async () => {
  const variants = await variantsOf('bloom-false-positive')
  expect(await resultsOf('bloom-false-positive')).toMatchObject(
    variants.map((variant) => ({ variant, level: 'exact', agree: true })),
  )
})

test('a bitmap of two megabytes is the same, byte for byte', async () => {
  const results = await resultsOf(
    'bloom-false-positive --variant sized --seed 7 --set bits=16777216 --set hashes=16',
  )
  expect(results).toMatchObject([{ agree: true }])
})

test('a server that answers otherwise is a disagreement, shown in the table', async () => {
  const path = join(scratch, 'redis-without-get')
  const script = `[ "$1" = --version ] || set -- "$@" --rename-command GET HIDDEN\nexec "$REDIS" "$@"`
  writeFileSync(path, `#!/bin/sh\n${script}\n`, { mode: 0o755 })
  const env = { FAULTLINE_REDIS_SERVER: path, REDIS: (await findRedis()).path }
  expect(await validate('bloom-false-positive --variant sized', env).ended).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/DISAGREE[^]*GET.*DIFFERENT[^]*real +\(error\) ERR unknown command/),
  })
})

describe('nothing is left behind', () => {
  test.each([
    ['SIGINT', 1],
    ['SIGINT', 6],
    ['SIGTERM', 6],
    ['SIGHUP', 6],
  ])('after %s with %i servers up, one of them paused', async (signal, count) => {
    const { folder, child, ended } = validate('lock-loss')
    await vi.waitUntil(() => processesUnder(folder).length >= count, { timeout: 60_000, interval: 5 })
    process.kill(processesUnder(folder).at(-1), 'SIGSTOP')
    child.kill(signal)
    expect(await ended).toMatchObject({ signal, stdout: '' })
    expect(leftoversIn(folder)).toEqual([])
  })

  test('after standard output closes', async () => {
    const { folder, child, ended } = validate('bloom-false-positive')
    child.stdout.destroy()
    expect(await ended).toMatchObject({ code: 141, stderr: expect.not.stringContaining('EPIPE') })
    expect(leftoversIn(folder)).toEqual([])
  })
})
