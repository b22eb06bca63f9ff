import {
  button,
  chip,
  commandLine,
  cursorUs,
  expect,
  expectDigest,
  expectVerdict,
  open,
  scrubber,
  setParameter,
  test,
} from './fixtures.js'

/** For each scenario: a fix, and a parameter that defeats it. */
const CASES = [
  { id: 'lock-loss', fix: 'redlock', name: 'leaseMs', value: 2000 },
  { id: 'avalanche', fix: 'jitter', name: 'jitterMs', value: 1 },
  { id: 'bloom-false-positive', fix: 'sized', name: 'bits', value: 1000 },
]

for (const { id, fix, name, value } of CASES) {
  test(`${id}: step and play`, async ({ page }) => {
    await open(page, `#/s/${id}`)
    await expectVerdict(page, 'violated')
    const violationUs = await cursorUs(page)

    const beats = page.locator('.story button')
    await beats.first().click()
    const firstUs = await cursorUs(page)
    expect(firstUs).toBeLessThan(violationUs)
    await button(page, 'Step').click()
    const steppedUs = await cursorUs(page)
    expect(steppedUs).toBeGreaterThan(firstUs)
    await page.keyboard.press('ArrowRight')
    expect(await cursorUs(page)).toBeGreaterThan(steppedUs)
    await button(page, 'Back').click()
    expect(await cursorUs(page)).toBe(steppedUs)
    await page.keyboard.press('[')
    await expect(beats.first()).toHaveAttribute('aria-current', 'step')

    await scrubber(page).fill('0')
    await page.keyboard.press('Space')
    await expect.poll(() => cursorUs(page)).toBeGreaterThan(0)
    await button(page, 'Pause').click()
    await expect(button(page, 'Play')).toBeVisible()
  })

  test(`${id}: switch to a fix and defeat it, with the same digests as Node`, async ({ page }) => {
    await open(page, `#/s/${id}`)
    await expect(chip(page, fix)).toHaveAttribute('data-outcome', 'holds')
    await chip(page, fix).click()
    await expectVerdict(page, 'holds')

    await setParameter(page, 'seed', 12)
    await setParameter(page, name, value)
    await expectVerdict(page, 'violated')
    await expect(chip(page, fix)).toHaveAttribute('data-outcome', 'violated')
    const inNode = commandLine('run', id, '--variant', fix, '--seed', '12', '--set', `${name}=${value}`)
    await expectDigest(page, inNode.digest)

    await button(page, 'Reset').click()
    await expectVerdict(page, 'holds')
  })
}

test('a slider turns the verdict: a crash after replication loses nothing', async ({ page }) => {
  await open(page, '#/s/lock-loss?crashAfterMs=400')
  await expectVerdict(page, 'violated')
  const slider = page.getByRole('slider', { name: 'Crash after' })
  for (let presses = 0; presses < 3; presses++) await slider.press('ArrowRight')
  await expect(page).toHaveURL(/crashAfterMs=700/)
  await expectVerdict(page, 'holds')
})

test('a variant that breaks nothing by doing nothing is not shown as a fix', async ({ page }) => {
  await open(page, '#/s/lock-loss?variant=zookeeper&serversCrashed=2')
  await expect(chip(page, 'zookeeper')).toHaveAttribute('data-outcome', 'unknown')
  await expect(page.locator('[data-verdict]')).toContainText('stopped at its limit')

  await open(page, '#/s/lock-wrong-release?variant=lua-compare-del&fault=crash:C@1')
  await expect(chip(page, 'lua-compare-del')).toHaveAttribute('data-outcome', 'stalled')
  await expect(page.locator('[data-verdict] .notice')).toBeVisible()
})

test('a long run shows progress over the last picture, and gives way to the next', async ({ page }) => {
  await open(page, '#/s/avalanche')
  await page.goto('#/s/avalanche?requestsPerSecond=100000&durationMs=100000')
  await expect(page.getByText(/Running… .* simulated/)).toBeVisible()
  await expect(page.locator('.picture-canvas')).toBeVisible()
  const ended = new Promise((resolve) => page.workers().at(-1).once('close', resolve))
  const rate = page.getByRole('slider', { name: 'Requests', exact: true })
  for (const key of ['ArrowLeft', 'ArrowLeft', 'Home']) await rate.press(key)
  await ended
  const last = commandLine('run', 'avalanche', '--set', 'requestsPerSecond=1', '--set', 'durationMs=100000')
  await expectDigest(page, last.digest)
})

test('a picture of load can be swapped for its messages, at the same moment', async ({ page }) => {
  await open(page, '#/s/avalanche?t=4100')
  await button(page, 'Messages').click()
  await expect(page.locator('.picture-canvas .timeline')).toBeVisible()
  expect(await cursorUs(page)).toBe(4_100_000)
})

test('a worker that crashes is reported', async ({ page }) => {
  await page.route('**/assets/worker-*.js', (route) =>
    route.fulfill({
      contentType: 'text/javascript',
      body: 'onmessage = () => { throw new Error("out of luck") }',
    }),
  )
  await page.goto('#/s/avalanche')
  await expect(page.getByRole('alert')).toContainText('out of luck')
})

test('on a phone a scenario draws in both languages, with no sideways scroll', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 800 })
  const overflowPx = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth)
  for (const { id } of CASES) {
    for (const lang of ['en', 'zh']) {
      await open(page, `#/s/${id}?lang=${lang}`)
      await expect(page.locator('html')).toHaveAttribute('lang', new RegExp(`^${lang}`))
      await expect(page.locator('[data-panel]')).toHaveCount(3)
      expect(await overflowPx(), `${id} in ${lang}`).toBe(0)
    }
  }
})
