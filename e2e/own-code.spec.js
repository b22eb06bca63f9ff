import { readFileSync } from 'node:fs'
import { AxeBuilder } from '@axe-core/playwright'
import { button, commandLineLater, expect, expectVerdict, test } from './fixtures.js'

test('a run of a user’s own code opens, and a picked command shows its line', async ({ page }, info) => {
  const path = info.outputPath('run.json')
  const faults = ['--fault', 'pause:A@5', '--fault', 'resume:A@9']
  await commandLineLater('run', 'src/ui/pictures/own-code/testing/shop.ts', ...faults, '--save', path)
  // As `--open` serves it, which would also start the user's own browser.
  await page.route('**/api/run', (route) => route.fulfill({ path }))
  await page.goto('#/file?from=server')
  await expectVerdict(page, 'holds')
  await expect(page.locator('.command-line')).toHaveText(
    'npx faultline run shop.ts --fault pause:A@5 --fault resume:A@9',
  )
  await expect(page.locator('.own-output')).toContainText('<img src=x onerror=alert(1)>')

  await page.locator('.timeline-arrow[data-tip*="incr sold"] .timeline-head').first().click({ force: true })
  await expect(page.locator('.code-line[aria-current]')).toHaveAttribute('data-place', 'shop.ts:7')
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([])

  await button(page, 'Export').click()
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Picture as SVG').click(),
  ])
  expect(readFileSync(await download.path(), 'utf8')).toContain('29× incr sold')
})
