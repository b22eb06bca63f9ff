import { button, chip, commandLine, cursorUs, digest, expect, expectVerdict, open, test } from './fixtures.js'

const box = (page, name) => page.locator('.topology').getByRole('button', { name: new RegExp(`^${name}`) })
const mark = (page, name) => page.getByRole('slider', { name, exact: true })
const expectFaults = (page, faults) =>
  expect.poll(() => new URLSearchParams(page.url().split('?')[1]).getAll('fault')).toEqual(faults)

test('a fault is added from the topology, dragged, moved by keys, removed and brought back', async ({
  page,
}) => {
  await open(page, '#/s/lock-loss?t=1000')
  await box(page, 'redis3').click()
  await page.getByRole('button', { name: /^Power cut/ }).click()
  await expectFaults(page, ['power-cut:redis3@1000'])
  await expect(page.locator('.verdict')).toContainText('1 extra fault')
  await expect(box(page, 'redis3')).toContainText('down')
  // What is said above the picture grows as the other runs end, and would move the mark from under the mouse.
  await expect(chip(page, 'zookeeper')).toHaveAttribute('data-outcome', 'failed')
  await expect(page.locator('.scenario-proof')).toContainText('Cannot be staged')

  const handle = mark(page, 'Cut the power of redis3')
  await handle.hover()
  const { x, y } = await handle.boundingBox()
  await page.mouse.down()
  await page.mouse.move(x + 90, y, { steps: 4 })
  await page.mouse.up()
  await expect(page).not.toHaveURL(/redis3@1000\b/)
  const draggedMs = Number(await handle.getAttribute('aria-valuenow'))
  expect(draggedMs).toBeGreaterThan(1000)
  await expectFaults(page, [`power-cut:redis3@${draggedMs}`])

  await handle.press('Shift+ArrowRight')
  await handle.press('ArrowLeft')
  await expectFaults(page, [`power-cut:redis3@${draggedMs + 90}`])
  expect(await cursorUs(page)).toBe(1_000_000)

  await handle.press('Delete')
  await expectFaults(page, [])
  await page.keyboard.press('Control+z')
  await expectFaults(page, [`power-cut:redis3@${draggedMs + 90}`])
  await button(page, 'Undo').click()
  await expectFaults(page, [`power-cut:redis3@${draggedMs + 100}`])
  await button(page, 'Redo').click()
  await expectFaults(page, [`power-cut:redis3@${draggedMs + 90}`])
})

test('the keyboard adds a fault, and the list changes its amount', async ({ page }) => {
  await open(page, '#/s/lock-loss?t=50')
  await box(page, 'Client A').press('Enter')
  await page.keyboard.press('Escape')
  await expect(box(page, 'Client A')).toBeFocused()
  await button(page, 'Add a fault here').press('Enter')
  await button(page, 'redis2').press('Enter')
  await button(page, 'Lag to redis3').press('Enter')
  await page.getByLabel('amount in ms').fill('75')
  await page.keyboard.press('Enter')
  await expectFaults(page, ['lag:redis2,redis3,75@50'])
})

test('an address with faults gives the run of the command that is shown', async ({ page }) => {
  await open(page, '#/s/lock-loss?seed=4&fault=pause:B@10&fault=resume:B@20000')
  const [, , ...words] = (await page.locator('.fault-list code').textContent()).split(' ')
  const { digest: expected, verdict } = commandLine(...words)
  expect(await digest(page)).toBe(expected)
  await expect(chip(page, words[3])).toHaveAttribute('data-outcome', verdict)
  await page.reload()
  expect(await digest(page)).toBe(expected)
})

test('a change that makes another fault senseless is refused, and loses nothing', async ({ page }) => {
  const faults = ['crash:redis3@500', 'restart:redis3@900']
  await open(page, `#/embed/lock-loss?fault=${faults.join('&fault=')}`)
  await button(page, 'Remove: Crash redis3').click()
  await expect(page.getByRole('alert')).toContainText('redis3 is not down')
  await mark(page, 'Crash redis3').press('PageUp')
  await expect(mark(page, 'Crash redis3')).toHaveAttribute('aria-valuenow', '500')
  await expectFaults(page, faults)
})

test('a senseless fault in an address is named, and can be dropped alone', async ({ page }) => {
  await page.goto('#/s/lock-loss?fault=pause:B@5&fault=resume:redis2@1s')
  await expect(page.getByRole('alert')).toContainText('redis2 is not paused')
  await page.getByRole('link', { name: 'Open it without this fault' }).click()
  await expect(mark(page, 'Pause B')).toBeVisible()
  await expectFaults(page, ['pause:B@5'])
})

test('a run that cannot tell says why, and is neither green nor red', async ({ page }) => {
  await open(page, '#/s/lock-loss?fault=pause:A@50')
  await expectVerdict(page, 'unknown')
  await expect(page.locator('[data-verdict]')).toContainText('A was frozen')
  await expect(page.locator('[data-variant][aria-pressed=true]')).toContainText('cannot tell')
  await expect(page.locator('[data-announcer]')).toContainText('A was frozen')
  await button(page, 'Events').click()
  await expect(page.getByRole('row', { name: /Client A.*still frozen as the run ends/ })).toBeVisible()
})

test('a variant is not called by its name once its defining value is changed', async ({ page }) => {
  await open(page, '#/s/expiry?variant=lazy-only&activeExpiry=1')
  await expect(page.locator('[data-variant="lazy-only"]')).toContainText('(changed)')
  await expect(page.locator('.scenario-tried')).toContainText('no longer')
  await expect(page.locator('.scenario-tried')).not.toContainText('The catch')
})

test('the Nodes view takes the place of the topology, and takes a fault from the keyboard', async ({
  page,
}) => {
  await open(page, '#/s/lock-loss?t=800')
  await button(page, 'Nodes').click()
  await expect(page).toHaveURL(/view=cluster/)
  await expect(page.locator('[data-panel=topology]')).toHaveCount(0)
  const node = (name) =>
    page.locator('.picture .cluster').getByRole('button', { name: new RegExp(`^${name}`) })
  await expect(node('sentinel1')).toHaveAccessibleName(/redis1 is silent \d+ ms/)
  await node('redis3').press('Enter')
  await page.getByRole('button', { name: /^Power cut/ }).press('Enter')
  await expectFaults(page, ['power-cut:redis3@800'])
  await expect(node('redis3')).toHaveAccessibleName(/down/)
})
