import { expect, expectVerdict, open, test } from './fixtures.js'

test('a term explains itself in a sentence, in a picture and to the keyboard', async ({ page }) => {
  const popover = page.locator('.glossary-popover')
  await open(page, '#/s/lock-loss')
  await expectVerdict(page, 'violated')
  await expect(page.locator(':is(a, button) .term[tabindex]')).toHaveCount(0)
  await expect(page.locator('.story [data-term=promotion]')).toHaveCount(1)

  // A label takes no pointer events, so Playwright would wait for ever to hover over it.
  await page.locator('.timeline-label', { hasText: /^odown$/ }).hover({ force: true })
  await expect(popover).toContainText('objectively down')
  await page.keyboard.press('Escape')
  await expect(popover).toHaveCount(0)

  await page.setViewportSize({ width: 390, height: 700 })
  const quorum = page.locator('.glossary-used').getByRole('button', { name: 'Quorum' })
  await quorum.focus()
  await expect(quorum).toHaveAccessibleDescription(/How many Sentinels/)
  await expect(popover).toBeInViewport({ ratio: 1 })
  await page.keyboard.press('Enter')
  await page.keyboard.press('Tab')
  await expect(popover.getByRole('link', { name: 'Lesson' })).toBeFocused()
  await page.keyboard.press('Escape')
  await expect(quorum).toBeFocused()
  await expect(popover).toHaveCount(0)

  await quorum.click()
  await popover.getByRole('link', { name: 'Glossary' }).click()
  await expect(page.locator('.glossary [aria-current]')).toContainText('How many Sentinels')
  await expect(page.locator('.glossary [aria-current]')).toBeInViewport()
  await expect(popover).toHaveCount(0)
})
