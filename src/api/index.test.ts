import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, expect, test } from 'vitest'

// The built package, by its own name.
const { check, explore, run } = createRequire(import.meta.url)('faultline')

const folder = mkdtempSync(join(tmpdir(), 'api '))
afterAll(() => rmSync(folder, { recursive: true }))
const FILE = join(folder, 'ping.mjs')
writeFileSync(
  FILE,
  `import net from 'node:net'; import { defineScenario, single } from 'faultline'
  export default defineScenario({ topology: single(), params: { ms: 50 }, clients: { async A({ servers, sleep, params }) {
    net.connect(servers.master).on('error', () => {}).on('close', () => { throw new Error('hung up') }).resume().write('PING\\r\\n')
    await sleep(params.ms)
  } } })`,
)

test('run takes a URL and options, and resolves with a failure', async () => {
  expect(
    await run(pathToFileURL(FILE), { seed: 7, params: { ms: 90 }, faults: ['reset:A@70ms'] }),
  ).toMatchObject({
    seed: 7,
    params: { ms: 90 },
    verdict: 'violated',
    violations: [{ kind: 'uncaught' }],
  })
})

test('check fails with the story, the line and the command', async () => {
  const error = await check(FILE, { runs: 20, workers: 1 }).catch((thrown) => thrown)
  expect(error.name).toBe('AssertionError')
  expect(error.message).toMatch(
    /ping.mjs:3[^]*hung up[^]*Replay it: npx faultline run '.*ping.mjs'.* --fault /,
  )
})

test.each([
  [() => run(FILE, { runs: 1 }), 'run has no option "runs"'],
  [() => run(FILE, { params: { ms: '1' } }), '"params" takes an object of numbers'],
  [() => explore(FILE, { first: 'yes' }), '"first" takes true or false'],
  [() => check(FILE, null), 'must be an object'],
  [() => run({ clients: {} }), 'Give the path'],
  [() => run(FILE, { signal: AbortSignal.abort() }), 'aborted'],
  [() => run(FILE, { seed: -1.5 }), /^[^\n]*seed[^\n]*$/i],
])('bad input rejects: %# %s', (call, message) => expect(call()).rejects.toThrow(message))
