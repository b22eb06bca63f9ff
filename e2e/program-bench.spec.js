import { readFileSync } from 'node:fs'
import { linkToProgram } from '../src/source/links.ts'
import { button, digest, expect, expectVerdict, open, test } from './fixtures.js'

const PROGRAM = `import assert from 'node:assert/strict'
import { defineScenario, single } from 'faultline'
import Redis from 'ioredis'

export default defineScenario({
  title: '<b>Verified</b>',
  topology: single(),
  params: { likes: 3 },
  clients: {
    async A({ params, note }) {
      const redis = new Redis().on('error', () => {})
      note('I count each like once.')
      for (let like = 1; like <= params.likes; like++) assert.equal(await redis.incr('likes'), like)
    },
  },
})
`

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()])
  return download.path()
}

test('a program is broken by the search, saved, taken back to the editor and embedded', async ({ page }) => {
  await page.goto(await linkToProgram(PROGRAM, { params: { likes: 2, gone: 1 }, faults: ['pause:B@1'] }))
  await button(page, 'Drop 2 items and run').click()
  await expectVerdict(page, 'holds')
  await expect(page.locator('.story')).toContainText('A: “I count each like once.”')

  await button(page, 'Try to break it').click()
  await expectVerdict(page, 'violated')
  const broken = await digest(page)
  await expect(page.locator('.program-real')).toContainText('validate program.ts --set likes=2 --fault ')

  await button(page, 'Export').click()
  expect(readFileSync(await saved(page, 'Program as program.ts'), 'utf8')).toBe(PROGRAM)
  await page.locator('.export input[type=file]').setInputFiles(await saved(page, 'Run as JSON'))
  await page.getByRole('link', { name: 'Open in the editor' }).click()
  await expect(page.locator('.program-run')).toHaveAttribute('data-digest', broken)

  await open(page, new URL(page.url()).hash.replace('#/', '#/embed/'))
  await expect(page.locator('h1')).toHaveText('A program called “<b>Verified</b>”')
  await expectVerdict(page, 'violated')
  await expect(page.locator('.code-line[data-trouble]')).toHaveAttribute('data-place', 'program.ts:13')
  await expect(page.locator('[contenteditable]')).toHaveCount(0)
})
