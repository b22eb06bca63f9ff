import { audit, button, chip, cursorUs, expect, expectVerdict, open, scrubber, test } from './fixtures.js'

const EVERY_TYPE = `@config all appendonly yes
SET text hi EX 60
SETBIT bits 5 1
RPUSH list a b
HSET hash f v
SADD set a
ZADD zset 1 a
XADD stream 1-1 f v
XGROUP CREATE stream group 0
XREADGROUP GROUP group reader STREAMS stream >
INCR list
`

const spoken = (page) => page.locator('[data-announcer]')
const table = (page) => page.getByRole('table', { name: 'Events' })

async function expectVisible(page, ...selectors) {
  for (const selector of selectors) await expect(page.locator(selector).first()).toBeVisible()
}

async function openWith(page, hash, selector) {
  await open(page, hash)
  await expectVisible(page, selector)
}

test('axe: the home page, where Tab can skip the frame and a link leads the focus on', async ({ page }) => {
  await page.goto('#/?q=lock')
  await expect(page.locator('main a[href*="lock-loss"]').first()).toBeVisible()
  await audit(page)
  await page.keyboard.press('Tab')
  await expect(button(page, 'Skip to the content')).toBeInViewport()
  await page.keyboard.press('Enter')
  await expect(page.getByRole('main')).toBeFocused()
  await page.getByRole('link', { name: 'Playground' }).first().press('Enter')
  await expect(page.getByRole('main')).toBeFocused()
})

test('axe: a timeline with every panel and menu', async ({ page }) => {
  await openWith(page, '#/s/lock-loss', '.pair-figure')
  await audit(page, '.proof')
  await button(page, 'Add a fault here').press('Enter')
  await audit(page, 'dialog[open]')
  await page.keyboard.press('Enter')
  await expect(page.locator('.fault-list li')).toContainText('Restart redis1')
  await expect(button(page, 'Add a fault here')).toBeFocused()
  await page.locator('.console input').fill('GET')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('log')).toContainText('(error)')
  await page.locator('.explore-instead button').press('Enter')
  await page.getByRole('button', { name: /^Faults to try/ }).click()
  await button(page, 'Export').click()
  await button(page, 'Draw the map').press('Enter')
  await expect(page.locator('.map-cell[data-outcome]').first()).toBeVisible()
  await button(page, 'Cancel').evaluateAll((unlessDone) => unlessDone.forEach((each) => each.click()))
  await audit(page)
})

test('axe: every other kind of picture, and a cluster', async ({ page }) => {
  for (const [scenario, part, ...awaited] of [
    ['avalanche', '.picture, .proof', '.load-plot', '.pair-figure'],
    ['bloom-false-positive', '.picture', '.picture canvas'],
    ['leaderboard', '.picture', '.picture-canvas li'],
    ['expiry', '.picture', '.picture .chart'],
    ['eviction', '.picture', '.picture .chart'],
    ['cluster-failover', '[data-panel=topology]', '.topology'],
  ])
    await test.step(scenario, async () => {
      const lastTitle = await page.title()
      await page.goto(`#/s/${scenario}`)
      await expect(page).not.toHaveTitle(lastTitle)
      await expectVisible(page, '.transport', ...awaited)
      await audit(page, part)
    })
})

test('axe: the Embed dialog, and an embed', async ({ page }) => {
  await open(page, '#/s/lock-no-expiry')
  await button(page, 'Embed').click()
  await expect(page.getByRole('dialog').getByRole('textbox').last()).toHaveValue(/<iframe/)
  await audit(page, 'dialog[open]')
  await page.keyboard.press('Escape')
  await page.setViewportSize({ width: 390, height: 800 })
  await openWith(page, '#/embed/lock-no-expiry?theme=auto', '.embed .timeline-figure')
  await audit(page)
})

test('axe: the playground, with a disk and a key of each type, whose editor keeps ? and lets Tab go', async ({
  page,
}) => {
  await openWith(page, '#/playground', '.timeline-figure')
  const editor = page.getByRole('textbox', { name: 'Script' })
  await editor.fill(EVERY_TYPE)
  await expect(page.locator('.topology')).toBeVisible()
  await audit(page)
  await editor.fill('SET "<img src=x>" 键')
  await page.keyboard.press('?')
  await expect(editor).toContainText('键?')
  await page.keyboard.press('Tab')
  await expect(editor).not.toBeFocused()
  await button(page, 'Events').click()
  await expect(table(page)).toContainText(/SET "?<img src=x>"? "?键\?/)
})

test('axe: a saved run', async ({ page }) => {
  await page.goto('#/file')
  await page.locator('input[type=file]').first().setInputFiles('src/ui/pages/file/fixtures/script.real.json')
  await expect(page.locator('.timeline-figure').first()).toBeVisible()
  await audit(page, 'main')
})

test('? lists the keys, and keys zoom and pan the timeline', async ({ page }) => {
  await openWith(page, '#/s/lock-no-expiry?t=0', '.timeline-figure')
  await button(page, 'Events').focus()
  await page.keyboard.press('?')
  await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Next beat]')
  await audit(page, 'dialog[open]')
  await page.keyboard.press(']')
  await page.keyboard.press('Escape')
  await expect(button(page, 'Events')).toBeFocused()
  expect(await cursorUs(page)).toBe(0)

  const axis = page.locator('.picture .timeline-axis')
  const seen = []
  for (const key of ['+', 'd', '0']) {
    seen.push(await axis.textContent())
    await page.keyboard.press(key)
    await expect(axis).not.toHaveText(seen.at(-1))
  }
  await expect(axis).toHaveText(seen[0])
})

test('the verdict and the beats are spoken, and reduced motion plays in jumps', async ({ page }) => {
  await page.clock.install()
  await page.emulateMedia({ reducedMotion: 'reduce' })
  await open(page, '#/s/lock-loss?t=0')
  const beats = await page.locator('.story button > span').allTextContents()
  await expect(spoken(page)).toContainText(await page.locator('.verdict h2').textContent())
  await page.clock.pauseAt(Date.now() + 600_000)

  const verdict = await spoken(page).textContent()
  for (const key of ']]]') await page.keyboard.press(key)
  await expect(scrubber(page)).toHaveAttribute('aria-valuetext', / of .*, beat \d of \d/)
  await expect(spoken(page)).toHaveText(verdict)
  await page.clock.runFor(500)
  const current = await page.locator('.story [aria-current] > span').last().textContent()
  await expect(spoken(page)).toContainText(current)

  const restedUs = await cursorUs(page)
  await page.keyboard.press('k')
  await page.clock.runFor(500)
  expect(await cursorUs(page)).toBe(restedUs)
  await expect(async () => {
    await page.clock.runFor(900)
    expect(await spoken(page).textContent()).toContain(beats[beats.indexOf(current) + 1])
  }).toPass({ intervals: [0], timeout: 20_000 })
  await page.clock.runFor(120_000)
  await expect(spoken(page)).toContainText('End of the run')

  await page.clock.resume()
  await chip(page, 'fencing').click()
  await expectVerdict(page, 'holds')
  await expect(spoken(page)).toContainText('Fencing token: ')
})

test('the table of events marks the violation, moves the cursor and turns pages', async ({ page }) => {
  await open(page, '#/s/lock-loss')
  await button(page, 'Events').click()
  await expect(table(page).locator('[aria-current]')).toContainText('Violation')
  await expect(table(page)).not.toContainText('heartbeat')
  await audit(page, '.events')

  const violationUs = await cursorUs(page)
  await page.getByRole('checkbox', { name: 'Heartbeats' }).check()
  await button(page, 'Earlier').click()
  await expect(table(page)).toContainText('heartbeat')
  await expect(table(page).locator('tbody tr')).toHaveCount(50)
  expect(await cursorUs(page)).toBe(violationUs)
  await table(page).getByRole('button').first().press('ArrowDown')
  await page.keyboard.press('Enter')
  await expect(table(page).locator('tbody tr').nth(1)).toHaveAttribute('aria-current', 'time')
  expect(await cursorUs(page)).toBeLessThan(violationUs)
})
