import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { OPENED_RUN_PATH } from '../live/protocol.ts'
import { faultline } from './testing/faultline.ts'
import { listen } from './listen.ts'
import { createLocalServer } from './local-server/server.ts'

const FILE = 'src/own-code/testing/endings.mjs'

test('a failing file exits 1, with its line, story and replay in the JSON, and is saved', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'faultline-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const { code, stdout } = await faultline('run', FILE, '--set', 'asserts=1', '--json', '--save', folder)
  const { violations, story, replay } = JSON.parse(stdout)
  const [{ kind, file, line, message }] = violations
  expect([code, kind, file, replay]).toEqual([
    1,
    'assertion',
    FILE,
    `npx faultline run ${FILE} --set asserts=1`,
  ])
  expect(message).toContain(`${FILE}:${line}: AssertionError: \`{x}\``)
  expect(story[0].text).toContain('assert.equal(1, 2')
  expect(JSON.parse(readFileSync(join(folder, 'endings.mjs.json'), 'utf8')).account.verdict).toBe('violated')
})

test('an opened run is served to its own origin only', async () => {
  const server = createLocalServer(tmpdir(), undefined, Buffer.from('{}'))
  onTestFinished(() => server.close())
  const response = await fetch(`http://127.0.0.1:${await listen(server, '0')}/${OPENED_RUN_PATH}`)
  expect([await response.json(), response.headers.get('access-control-allow-origin')]).toEqual([{}, null])
})
