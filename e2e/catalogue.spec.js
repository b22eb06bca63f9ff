import {
  button,
  commandLine,
  commandLineLater,
  cursorUs,
  expect,
  expectDigest,
  expectVerdict,
  open,
  test,
} from './fixtures.js'

const SCENARIOS = commandLine('list')
/** The table is dealt among a few tests, because a fresh page for each row would take longer than the row. */
const HANDS = 4
/** Laying a page out four more times takes as long as reading it, so `npm run test:pages` does that for every hand. */
const FITTED_HANDS = process.env.FAULTLINE_SWEEP ? HANDS : 1

/** Wider than the letters of any system's font, so that the outcome does not depend on which are installed. */
const WIDE_LETTERS = '* { font-family: monospace !important; letter-spacing: 0.06em !important }'

/** A picture learns its width after one frame, and is drawn for it by the next. */
const redrawn = (page) =>
  page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))))

async function expectToFit(page, where) {
  await redrawn(page)
  await expect(page.locator('.picture-canvas > *').first(), where).toBeVisible()
  await expect
    .poll(
      () => page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth),
      {
        message: `sideways scroll ${where}`,
      },
    )
    .toBe(0)
  expect(await page.getByRole('alert').count(), where).toBe(0)
}

/** Starts and ends at 1400 px. The fixture fails the test on any error in the console. */
async function drawAtBothWidthsInBothLanguages(page, title) {
  await expectToFit(page, 'at 1400 px in English')
  await page.setViewportSize({ width: 390, height: 844 })
  const wide = await page.addStyleTag({ content: WIDE_LETTERS })
  await expectToFit(page, 'at 390 px in English, in wide letters')
  await page.locator('.frame button[lang="zh"]').dispatchEvent('click')
  await expect(page.locator('h1')).not.toHaveText(title)
  await expectToFit(page, 'at 390 px in Chinese')
  await page.setViewportSize({ width: 1400, height: 900 })
  await expectToFit(page, 'at 1400 px in Chinese')
  await wide.evaluate((style) => style.remove())
}

async function readToVerdict(page, { id, title }) {
  const [inNode] = await Promise.all([commandLineLater('run', id), page.goto(`#/s/${id}?lang=en`)])
  await expect(page.locator('h1')).toHaveText(title)
  await expectVerdict(page, inNode.verdict)
  await expectDigest(page, inNode.digest)
  await expect(page.locator('.transport')).toBeVisible()
  const openingUs = await cursorUs(page)

  const beats = await page.locator('.story button').all()
  expect(beats.length).toBeGreaterThan(0)
  await beats[0].click()
  for (const beat of beats) {
    // Beats of one moment are current together.
    if (!(await beat.getAttribute('aria-current'))) await page.keyboard.press(']')
    await expect(beat).toHaveAttribute('aria-current', 'step')
  }
  const [violation] = inNode.violations
  if (violation) {
    await page.locator('[data-verdict] a').click()
    expect(openingUs).toBe(Math.round(violation.atMs * 1000))
  }
  expect(await cursorUs(page)).toBe(openingUs)
  await expect(page.locator('.onward li a').first()).toBeVisible()
}

for (let hand = 0; hand < HANDS; hand++) {
  const isFitted = hand < FITTED_HANDS
  test(`every scenario steps to the command line's verdict${isFitted ? ', and fits both widths in both languages' : ''} (${hand + 1} of ${HANDS})`, async ({
    page,
  }) => {
    test.slow()
    for (const scenario of SCENARIOS.filter((_, index) => index % HANDS === hand))
      await test.step(scenario.id, async () => {
        await readToVerdict(page, scenario)
        if (isFitted) await drawAtBothWidthsInBothLanguages(page, scenario.title)
      })
  })
}

test('the catalogue shows every scenario, runs none, and fetches pictures as they near the screen', async ({
  page,
}) => {
  let workers = 0
  page.on('worker', () => workers++)
  await page.setViewportSize({ width: 320, height: 800 })
  await page.goto('#/scenarios')
  await page.addStyleTag({ content: WIDE_LETTERS })
  await expect(page.locator('.home-card h3')).toHaveText(SCENARIOS.map(({ title }) => title))
  await expect(page.locator('.home-thumbnail').last()).toBeEmpty()
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBe(0)

  await page.setViewportSize({ width: 1400, height: 12_000 })
  await expect(page.locator('.home-thumbnail:not(:empty)')).toHaveCount(SCENARIOS.length)
  expect(workers).toBe(0)
})

test('a search finds symptoms, commands, terms and lessons in either language, and stays in the address', async ({
  page,
}) => {
  const field = page.getByRole('searchbox')
  const card = (id) => page.locator(`[data-scenario="${id}"]`)
  await page.goto('#/?q=雪崩')
  await expect(card('avalanche')).toBeVisible()
  await expect(card('lock-loss')).toBeHidden()
  await expect(page.locator('[data-row="term avalanche"]')).toBeInViewport()

  await field.fill('bitcount')
  await expect(card('avalanche')).toBeHidden()
  await expect(card('bloom-false-positive').locator('mark')).toHaveText('BITCOUNT')
  await card('bloom-false-positive').getByRole('heading').getByRole('link').click()
  await expectVerdict(page, 'violated')
  await page.goBack()
  await expect(field).toHaveValue('bitcount')

  await field.fill('Redis挂了')
  await field.press('Enter')
  await expect(page).toHaveURL(/#\/s\/cache-outage/)
  await page.goBack()
  await expect(field).toHaveValue('Redis挂了')

  await field.fill('AP还是CP')
  await expect(page.locator('[data-best] a')).toHaveAttribute('href', '#/learn/locks-ap-or-cp')

  await field.fill('<b>xyzzy')
  await expect(page.getByRole('heading', { name: 'Nothing matches “<b>xyzzy”' })).toBeVisible()
  await page.getByRole('button', { name: 'Show all' }).click()
  await expect(page.locator('.home-card')).toHaveCount(SCENARIOS.length)
})

test('the home page’s figure moves nothing as it arrives, rests on two holders, and leads on', async ({
  page,
}) => {
  await page.emulateMedia({ reducedMotion: 'reduce' })
  await page.setViewportSize({ width: 390, height: 844 })
  await page.goto('#/')
  const ways = page.locator('.intro-ways')
  const before = await ways.boundingBox()
  await expect(page.locator('.intro-beat')).toContainText('B gets the lock, while A is still working')
  expect(await ways.boundingBox()).toEqual(before)
  await expect(ways).toBeInViewport({ ratio: 1 })
  const [picture, beat] = await Promise.all(
    ['.intro .cluster', '.intro-beat'].map((part) => page.locator(part).boundingBox()),
  )
  expect(picture.y + picture.height).toBeLessThanOrEqual(beat.y)

  await page.emulateMedia({ reducedMotion: 'no-preference' })
  await button(page, 'Replay').click()
  await expect(page.locator('.intro-beat')).not.toContainText('B gets the lock')
  await button(page, 'Pause').click()
  await expect(button(page, 'Play')).toBeVisible()

  await page.getByRole('link', { name: 'Open this run' }).click()
  const lesson = await page.locator('.scenario-lesson a').getAttribute('href')
  expect(lesson).toBe('#/learn/locks-ap-or-cp')
  await expect(page.locator(`.onward a[href="${lesson}"]`)).toBeVisible()
})

test('a switch sets its parameter', async ({ page }) => {
  await open(page, '#/s/cluster-failover')
  await page.getByRole('switch', { name: 'Require full coverage' }).uncheck()
  await expect(page).toHaveURL(/requireFullCoverage=0/)
  await expectDigest(page, commandLine('run', 'cluster-failover', '--set', 'requireFullCoverage=0').digest)
})
