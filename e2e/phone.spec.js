import { button, cursorUs, expect, open, test } from './fixtures.js'

test.use({ viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true })

const STEPS = 6

/** Each stroke is one finger's `[fromX, fromY, toX, toY]`. */
async function swipe(page, ...strokes) {
  const session = await page.context().newCDPSession(page)
  const touch = (type, touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints })
  const pointsAt = (share) =>
    strokes.map(([x, y, toX, toY], id) => ({ id, x: x + (toX - x) * share, y: y + (toY - y) * share }))
  await touch('touchStart', pointsAt(0))
  for (let step = 1; step <= STEPS; step++) await touch('touchMove', pointsAt(step / STEPS))
  await touch('touchEnd', [])
}

const scrollY = (page) => page.evaluate(() => window.scrollY)

test('on the timeline a tap seeks, two fingers zoom, one pans, and a vertical swipe scrolls', async ({
  page,
}) => {
  await open(page, '#/s/lock-loss')
  for (const part of ['h1', '[data-variant="redlock"]', '.verdict', '.caption', '.transport-buttons'])
    await expect(page.locator(part)).toBeInViewport({ ratio: 1 })
  const plot = page.locator('.picture .timeline-plot')
  const y = (await plot.boundingBox()).y + 120
  const cursorX = async () => (await plot.locator('.timeline-cursor').boundingBox()).x

  await page.touchscreen.tap(220, y)
  await expect.poll(cursorX).toBeCloseTo(220, -1)
  const tappedUs = await cursorUs(page)

  await swipe(page, [170, y, 140, y], [230, y, 260, y])
  await expect.poll(cursorX).toBeCloseTo(240, -1)
  expect(await page.evaluate(() => visualViewport.scale)).toBe(1)

  await swipe(page, [300, y, 200, y])
  await expect.poll(cursorX).toBeCloseTo(140, -1)
  expect(await scrollY(page)).toBe(0)

  await swipe(page, [200, y, 200, y - 200])
  await expect.poll(() => scrollY(page)).toBeGreaterThan(100)
  expect(await cursorUs(page)).toBe(tappedUs)
})

test('on the charts a sideways swipe seeks, and a vertical one only scrolls', async ({ page }) => {
  await open(page, '#/s/avalanche')
  const y = (await page.locator('.picture .load-charts').boundingBox()).y + 120
  const openingUs = await cursorUs(page)
  await swipe(page, [200, y, 100, y])
  await expect.poll(() => cursorUs(page)).toBeLessThan(openingUs)
  const soughtUs = await cursorUs(page)
  await swipe(page, [300, y, 300, y - 200])
  await expect.poll(() => scrollY(page)).toBeGreaterThan(100)
  expect(await cursorUs(page)).toBe(soughtUs)
})

test('at 320 px the header folds its tools into a menu, and no field is small enough to zoom', async ({
  page,
}) => {
  await page.setViewportSize({ width: 320, height: 640 })
  await open(page, '#/s/lock-loss')
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320)
  await expect(button(page, 'Embed')).toBeHidden()
  await button(page, 'More').tap()
  await expect(button(page, 'Embed')).toBeInViewport({ ratio: 1 })
  const sizes = await page
    .locator('input, select')
    .evaluateAll((fields) => fields.map((field) => getComputedStyle(field).fontSize))
  expect(new Set(sizes)).toEqual(new Set(['16px']))
})
