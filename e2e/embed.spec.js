import { once } from 'node:events'
import { createServer } from 'node:http'
import sirv from 'sirv'
import { button, chip, cursorUs, expect, expectVerdict, open, test } from './fixtures.js'

const SUB_PATH = '/docs/faultline'

/** A static host on another origin: the site under a sub-path, and at `/` the page given as `?html=`. */
let host
let hostUrl

test.beforeAll(async () => {
  const site = sirv('dist/site', {
    setHeaders: (response) => response.setHeader('Access-Control-Allow-Origin', '*'),
  })
  host = createServer((request, response) => {
    if (request.url.startsWith(SUB_PATH)) {
      request.url = request.url.slice(SUB_PATH.length)
      return site(request, response)
    }
    response.setHeader('Content-Type', 'text/html; charset=utf-8')
    response.end(new URL(request.url, hostUrl).searchParams.get('html') ?? '')
  })
  await once(host.listen(0, '127.0.0.1'), 'listening')
  hostUrl = `http://127.0.0.1:${host.address().port}`
})

test.afterAll(() => host.close())

async function embed(page, html) {
  await page.goto(`${hostUrl}/?${new URLSearchParams({ html }).toString()}`)
  return page.frameLocator('iframe')
}

test('the copied snippet shows the moment in another site, and leaves its keys and history alone', async ({
  page,
}) => {
  await open(page, '#/s/lock-loss?t=1500')
  await button(page, 'Embed').click()
  const frame = await embed(page, await page.getByRole('textbox', { name: 'Copy an iframe' }).inputValue())
  await expectVerdict(frame, 'violated')
  await expect(frame.getByRole('navigation')).toHaveCount(0)

  await page.keyboard.press('ArrowRight')
  expect(await cursorUs(frame)).toBe(1_500_000)
  await button(frame, 'Step').click()
  expect(await cursorUs(frame)).toBeGreaterThan(1_500_000)

  const historyLength = await page.evaluate(() => history.length)
  await chip(frame, 'wait').click()
  await expectVerdict(frame, 'holds')
  const link = frame.getByRole('link', { name: 'Open in Faultline' })
  await expect(link).toHaveAttribute('href', '#/s/lock-loss?variant=wait')
  await expect.poll(() => page.frames()[1].url()).toContain('variant=wait')
  expect(await page.evaluate(() => history.length)).toBe(historyLength)
})

test('an embed runs in a sandbox, Lua included', async ({ page }) => {
  const src = `${SUB_PATH}/#/embed/lock-loss`
  const frame = await embed(
    page,
    `<iframe sandbox="allow-scripts" src="${src}" width="360" height="800"></iframe>`,
  )
  await expectVerdict(frame, 'violated')
  await chip(frame, 'redlock').click()
  await expectVerdict(frame, 'holds')
  await expect.poll(() => page.frames()[1].url()).toContain('variant=redlock')
})

test('the site works from a sub-path, and asks for nothing outside it', async ({ page }) => {
  const urls = []
  page.on('request', (request) => urls.push(request.url()))
  await page.goto(`${hostUrl}${SUB_PATH}/`)
  await page.locator('[data-scenario="lock-loss"]').getByRole('link', { name: 'Fencing token' }).click()
  await expectVerdict(page, 'holds')
  await expect(page.locator('[data-proof]')).toHaveAttribute('data-proof', 'agrees')
  const icon = await page.locator('link[rel="icon"]').evaluate(({ href }) => href)
  expect((await page.request.get(icon)).headers()['content-type']).toBe('image/svg+xml')
  await button(page, '中文').click()
  await expect(page).toHaveTitle(/锁.* · Faultline$/)
  expect(urls.filter((url) => !url.startsWith(`${hostUrl}${SUB_PATH}/`))).toEqual([])
})
