import {
  button,
  chip,
  cursorUs,
  digest,
  expect,
  expectVerdict,
  open,
  scrubber,
  setParameter,
  test,
} from './fixtures.js'

test('a shared link opens the same run at the same moment', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  await open(page, '#/s/lock-loss')
  await chip(page, 'wait').click()
  await setParameter(page, 'workMs', 7000)
  await setParameter(page, 'seed', 5)
  const shown = await digest(page)
  await button(page, 'Back').click()
  const atUs = await cursorUs(page)

  await button(page, 'Share').click()
  await expect(page.getByText('Copied to the clipboard.')).toBeVisible()
  const link = await page.evaluate(() => navigator.clipboard.readText())
  expect(new URL(link).hash).toBe(`#/s/lock-loss?variant=wait&seed=5&t=${atUs / 1000}&workMs=7000`)
  await expect(page).toHaveURL(link)

  await page.goto('#/s/bloom-false-positive')
  await expect(page.getByText('Copied to the clipboard.')).toBeHidden()
  await page.goto(link)
  await page.reload()
  expect([await digest(page), await cursorUs(page)]).toEqual([shown, atUs])
})

test('Back undoes a variant and a page, and stepping adds no history', async ({ page }) => {
  await page.goto('#/')
  const link = page
    .getByRole('list', { name: 'Classics' })
    .getByRole('link', { name: 'A lock is lost in a failover' })
  await link.click()
  await expect(page).toHaveTitle('A lock is lost in a failover · Faultline')
  for (let presses = 0; presses < 5; presses++) await button(page, 'Back').click()
  const atUs = await cursorUs(page)
  await chip(page, 'fencing').click()
  await expectVerdict(page, 'holds')

  await page.goBack()
  await expectVerdict(page, 'violated')
  expect(await cursorUs(page)).toBe(atUs)
  await page.goBack()
  await expect(link).toBeFocused()
  await expect(link).toBeInViewport()
})

test('an address edited by hand takes effect', async ({ page }) => {
  await open(page, '#/s/lock-loss')
  await page.goto('#/s/lock-loss?variant=redlock&t=12.345')
  await expectVerdict(page, 'holds')
  await expect(scrubber(page)).toHaveAttribute('data-cursor-us', '12345')
})

test('a bad address names its fault, lists what is allowed, and offers a way out', async ({ page }) => {
  const messages = {
    '#/nowhere': /"#\/nowhere".*#\/s\/<scenario>/,
    '#/s/lock-lost': /"lock-lost".*lock-loss, avalanche/,
    '#/s/lock-loss?lang=fr': /"fr".*en, zh/,
    '#/s/lock-loss?variant=<b>x': /"<b>x".*single-master/,
    '#/s/lock-loss?lease=5': /"lease".*leaseMs/,
    '#/s/lock-loss?t=soon': /t cannot be "soon".*from 0 to \d+/,
    '#/s/lock-loss?seed=-1': /seed cannot be "-1"/,
    '#/s/lock-loss?t=9999999': /t cannot be "9999999".*from 0 to \d+/,
    '#/s/lock-loss?leaseMs=0&lang=zh': /“锁的租期”不能是“0”.*1 到 60000/,
    '#/s/lock-loss?leaseMs=0': /“Lease” cannot be "0".*1 to 60000/,
  }
  for (const [hash, message] of Object.entries(messages)) {
    await page.goto(hash)
    await expect(page.getByRole('alert')).toContainText(message)
  }
  await page.getByRole('link', { name: 'with its defaults' }).click()
  await expectVerdict(page, 'violated')
})

test.describe('in a Chinese browser', () => {
  test.use({ locale: 'zh-CN' })

  test('the page starts in Chinese, and a switch lasts from page to page', async ({ page }) => {
    await open(page, '#/s/bloom-false-positive')
    await expect(page.locator('html')).toHaveAttribute('lang', 'zh-Hans')
    await button(page, 'English').click()
    await page.getByRole('link', { name: 'Scenarios' }).click()
    await expect(page).toHaveURL(/#\/scenarios\?lang=en$/)
    await expect(page.locator('html')).toHaveAttribute('lang', 'en')
  })
})
