import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { start } from '../testing/faultline.ts'

test('code that runs away only on real servers is refused, and the servers are removed', async () => {
  const cwd = mkdtempSync(join(tmpdir(), 'runaway-'))
  onTestFinished(() => rmSync(cwd, { recursive: true }))
  const TMPDIR = join(cwd, 'tmp')
  mkdirSync(TMPDIR)
  writeFileSync(
    join(cwd, 'a.mjs'),
    `import { defineScenario, single } from 'faultline'
    export default defineScenario({ topology: single(), clients: { A({ servers }) {
      while (servers.master.port !== 6379);
    } } })`,
  )
  // The output closes only when every process that shares it has ended.
  const { ended } = start(['validate', 'a.mjs'], { cwd, env: { TMPDIR, FAULTLINE_TURN_CPU_MS: '200' } })
  expect(await ended).toMatchObject({ code: 2, stderr: expect.stringContaining('a.mjs:3: A computed') })
  expect(readdirSync(TMPDIR)).toEqual([])
})
