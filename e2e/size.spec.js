import { readFileSync } from 'node:fs'
import { expect, expectVerdict, test } from './fixtures.js'

for (const language of ['en', 'zh']) {
  test(`the build counts every file that the lock-loss embed fetches, in ${language}`, async ({
    page,
    context,
    baseURL,
  }) => {
    const counted = JSON.parse(readFileSync('node_modules/.cache/embed-size.json', 'utf8'))
    const fetched = new Set()
    context.on('request', (request) => fetched.add(request.url().slice(baseURL.length) || 'index.html'))
    await page.goto(`#/embed/lock-loss?lang=${language}`)
    await expectVerdict(page, 'violated')
    await expect(page.locator('.transport')).toBeVisible()
    // The other variants run in the background.
    await expect(page.locator('[data-variant][data-outcome="pending"]')).toHaveCount(0)

    // Headless Chromium need not ask for the icon.
    fetched.add('favicon.svg')
    expect(fetched).toEqual(new Set(Object.keys(counted)))
    expect(Object.values(counted).reduce((sum, bytes) => sum + bytes)).toBeLessThanOrEqual(350_000)
  })
}

// Only the site runs Lua through `glue.ts` and `small-buffer.ts`.
test('the site’s small Lua loader carries errors, binary text and large numbers', async ({ page }) => {
  const cases = [
    [String.raw`EVAL "return {ARGV[1], #ARGV[1]}" 0 "\x00\x80\xff"`, String.raw`"\x00\x80\xff"`],
    [`EVAL "return redis.call('INCRBY', 'n', '4503599627370497')" 0`, '(integer) 4503599627370497'],
    [`EVAL "return #redis.call('ECHO', ('x'):rep(50000))" 0`, '(integer) 50000'],
    [`EVAL "return select(2, pcall(error, 'caught', 0))" 0`, '"caught"'],
    [`EVAL "return ('x'):rep(1e9)" 0`, "Faultline's limit"],
    [`EVAL "return redis.sha1hex('')" 0`, 'da39a3ee5e6b4b0d3255bfef95601890afd80709'],
  ]
  await page.goto('#/playground')
  await page.getByRole('textbox', { name: 'Script and replies' }).press('ControlOrMeta+a')
  await page.keyboard.insertText(cases.map(([command]) => command).join('\n'))
  for (const [index, [, reply]] of cases.entries())
    await expect(page.locator('.cm-line').nth(index).locator('.script-note').first()).toContainText(reply)
})
