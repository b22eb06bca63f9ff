import { execFile, execFileSync } from 'node:child_process'
import { promisify } from 'node:util'
import { AxeBuilder } from '@axe-core/playwright'
import { test as base, expect } from '@playwright/test'

export { expect }

/** Every test also fails on an error in the console. */
export const test = base.extend({
  async page({ page }, provide) {
    const errors = []
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
    page.on('pageerror', (error) => errors.push(error.message))
    await provide(page)
    expect(errors).toEqual([])
  },
})

export function commandLine(...args) {
  return JSON.parse(
    execFileSync(process.execPath, ['bin/faultline.js', ...args, '--json'], { encoding: 'utf8' }),
  )
}

/** The same, while the page works too. */
export async function commandLineLater(...args) {
  const { stdout } = await promisify(execFile)(process.execPath, ['bin/faultline.js', ...args, '--json'])
  return JSON.parse(stdout)
}

export const button = (page, name) => page.getByRole('button', { name, exact: true })
export const chip = (page, variant) => page.locator(`[data-variant="${variant}"]`)
export const scrubber = (page) => page.getByRole('slider', { name: 'Time', exact: true })
export const cursorUs = async (page) => Number(await scrubber(page).getAttribute('data-cursor-us'))
export const digest = (page) => page.locator('[data-digest]').getAttribute('data-digest')

export async function open(page, hash) {
  await page.goto(hash)
  await expect(page.locator('.transport')).toBeVisible()
}

export async function expectVerdict(page, verdict) {
  await expect(page.locator('[data-digest] [data-verdict]')).toHaveAttribute('data-verdict', verdict)
}

/** Waits, since the address changes a moment before the last run's digest leaves the page. */
export async function expectDigest(page, expected) {
  await expect(page.locator('[data-digest]')).toHaveAttribute('data-digest', expected)
}

export async function setParameter(page, name, value) {
  const field = page.locator(`input[name="${name}"]`)
  await field.fill(String(value))
  await field.press('Enter')
}

/** Every rule in the light theme, and then the one that depends on the theme in the dark. */
export async function audit(page, selector = 'html') {
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0)
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme })
    await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme)
    // A page needs axe's source only once.
    const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined
    // Legacy mode spares a blank page for each run. The one frame, an embed's preview, is audited as a page.
    const axe = new AxeBuilder({ page, axeSource })
      .setLegacyMode()
      .options({ resultTypes: ['violations'], iframes: false })
      .include(selector)
    const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze()
    const faults = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map(({ target, failureSummary }) => `${id} ${target.join(' ')} ${failureSummary}`),
      )
    expect.soft(faults, `${selector}, ${colorScheme}`).toEqual([])
  }
}
