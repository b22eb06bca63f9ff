import { readFileSync } from 'node:fs'
import { inflateSync } from 'node:zlib'
import { packScript } from '../src/source/links.ts'
import { button, expect, open, test } from './fixtures.js'

const editor = (page) => page.getByRole('textbox', { name: 'Script and replies' })
const line = (page, number) => page.locator('.cm-line').nth(number - 1)
const note = (page, number) => line(page, number).locator('.script-note').first()
const keys = (page) => page.locator('.keys')
const status = (page) => page.locator('.bench-script > output')
const menu = (page) => page.getByRole('combobox', { name: 'Open…' })

function programIn(address) {
  const [, packed] = /program=1\.\d+\.([\w-]+)/.exec(address) ?? []
  return packed ? String(inflateSync(Buffer.from(packed, 'base64url'))) : ''
}

async function write(page, text) {
  await editor(page).press('ControlOrMeta+a')
  await page.keyboard.insertText(text)
}

async function sharedLink(page) {
  await button(page, 'Share').click()
  const field = page.getByRole('textbox', { name: 'Copy a link' })
  await expect(field).toHaveValue(/script=/)
  const link = await field.inputValue()
  await page.keyboard.press('Escape')
  return link
}

test('typed commands get their replies, and the caret and the cursor follow each other', async ({ page }) => {
  await page.goto('#/')
  await page.getByRole('link', { name: 'Playground', exact: true }).click()
  await menu(page).selectOption('blank')
  await editor(page).pressSequentially('rpu')
  await page.getByRole('option', { name: 'RPUSH', exact: true }).click()
  await editor(page).pressSequentially(' k first "<b>你好</b>"\nLRANGE k 0 -1\nLPOP k\n@expect "x"')
  await expect(note(page, 4)).toHaveAttribute('data-tone', 'unmet')
  await expect(note(page, 1)).toHaveText('(integer) 2')
  await expect(note(page, 2)).toContainText(String.raw`"<b>\xe4\xbd\xa0\xe5\xa5\xbd</b>"`)
  await expect(note(page, 2)).toContainText('"<b>你好</b>"')

  for (let presses = 0; presses < 3; presses++) await page.keyboard.press('ArrowUp')
  await expect(line(page, 1)).toHaveClass(/script-reached/)
  await expect(keys(page)).toContainText('first')
  await page.keyboard.press('ArrowDown')
  await page.keyboard.press('ArrowDown')
  await expect(line(page, 3)).toHaveClass(/script-reached/)
  await button(page, 'Back').click()
  await expect(line(page, 2)).toHaveClass(/script-reached/)
  await editor(page).focus()
  // Type only once the browser has the editor’s caret.
  await expect
    .poll(() => line(page, 2).evaluate((element) => element.contains(getSelection().anchorNode)))
    .toBe(true)
  await page.keyboard.type('0')
  await expect(line(page, 2)).toContainText('LRANGE k 0 -10')

  await write(page, 'PING\nSET k "open')
  await expect(note(page, 2)).toContainText('never closed')
  await expect(status(page)).toContainText('Line 2')

  await write(page, 'redis> PING\nGET k')
  await expect(note(page, 2)).toContainText('skipped: other lines have prompts')
  await button(page, 'Help').click()
  await expect(page.getByRole('dialog', { name: 'How to write a script' })).toContainText('@await failover')
})

test('a draft outlives a reload, a starter and someone’s link', async ({ page, browser }) => {
  const friend = await browser.newPage({ baseURL: test.info().project.use.baseURL })
  await open(friend, '#/playground')
  await write(friend, 'ECHO theirs')
  const link = await sharedLink(friend)
  await expect.poll(() => new URL(friend.url()).hash).toContain(/script=.*/.exec(link)[0])
  await friend.close()

  await open(page, '#/playground')
  await write(page, 'ECHO mine')
  await page.reload()
  await expect(note(page, 1)).toHaveText('"mine"')

  await menu(page).selectOption('lock')
  await button(page, '← Back to your draft').click()
  await expect(note(page, 1)).toHaveText('"mine"')

  await page.goto(link)
  await expect(note(page, 1)).toHaveText('"theirs"')
  await write(page, 'ECHO changed')
  await menu(page).focus()
  await menu(page).selectOption(await page.locator('option', { hasText: 'ECHO mine' }).getAttribute('value'))
  await expect(note(page, 1)).toHaveText('"mine"')

  const download = page.waitForEvent('download')
  await button(page, 'Download script.redis').click()
  expect(readFileSync(await (await download).path(), 'utf8')).toBe('ECHO mine')

  await page.goto(link.slice(0, -3))
  await expect(page.getByRole('alert')).toContainText('cut short')

  await page.goto(link.replace('#/', '#/embed/'))
  await expect(note(page, 1)).toHaveText('"theirs"')
  await expect(page.getByRole('navigation')).toHaveCount(0)
})

test('a second tab takes nothing from the first', async ({ page, context }) => {
  await open(page, '#/playground')
  await write(page, 'ECHO first')
  const second = await context.newPage()
  await open(second, '#/playground')
  await write(page, 'ECHO newer')
  await expect(second.getByRole('alert')).toContainText('Another tab has changed')
  await write(second, 'ECHO second')
  await page.reload()
  await write(page, 'ECHO newest')
  await menu(page).focus()
  await expect(page.locator('optgroup').last().locator('option')).toHaveText([/ECHO newest/, /ECHO second/])
})

test('an endless loop and a year’s sleep leave the page alive', async ({ page }) => {
  await open(page, '#/playground')
  await write(page, 'EVAL "while true do end" 0')
  await expect(note(page, 1)).toContainText('limit')
  await write(page, '@sleep 8760h')
  await expect(note(page, 1)).toContainText('days')
  await write(page, 'PING')
  await expect(note(page, 1)).toHaveText('PONG')
})

test('the console answers at the cursor, in the playground and in a scenario', async ({ page }) => {
  async function expectAnswer(command, reply) {
    const prompt = page.getByRole('textbox', { name: 'Command for' })
    await prompt.fill(command)
    await prompt.press('Enter')
    await expect(page.getByRole('log')).toContainText(reply)
  }

  await open(page, '#/playground')
  await line(page, 3).click()
  await expectAnswer('LLEN queue', '(integer) 3')
  await open(page, '#/s/lock-loss')
  await expect(page.locator('[data-digest]')).toBeVisible()
  await expectAnswer('DBSIZE', '(integer) 1')
})

test('a script is green only once it checks a reply', async ({ page }) => {
  await open(page, '#/playground')
  await expect(status(page)).toHaveAttribute('data-outcome', 'holds')
  await page.locator('.cm-content').fill('SET a x\nINCR a')
  await expect(status(page)).toContainText('with 1 error')
  await expect(status(page)).toHaveAttribute('data-outcome', 'unknown')
})

test('a link’s seed and faults are run and shown, until they are dropped', async ({ page }) => {
  const script = await packScript('SET k v\n@sleep 1s\nGET k\n@expect "v"')
  await page.goto(`#/playground?seed=3&script=${script}&fault=crash:redis1@500`)
  await expect(status(page)).toHaveAttribute('data-outcome', 'violated')
  await expect(page.getByText('with seed 3, and adds faults: crash:redis1@500')).toBeVisible()
  await expect(page.getByText('--seed 3 --fault crash:redis1@500')).toBeVisible()
  await button(page, 'Run the script alone').click()
  await expect(status(page)).toHaveAttribute('data-outcome', 'holds')
})

test('a program pasted over a script is offered its own editor, shows its errors, and both are kept', async ({
  page,
}) => {
  const program = `import assert from 'node:assert'
import { defineScenario, single } from 'faultline'
export default defineScenario({ topology: single(), clients: { async A() {
  assert.fail('out of stock')
} } })`
  const trouble = page.locator('.program-trouble')
  await page.goto('#/playground')
  await write(page, 'ECHO mine')
  await write(page, program)
  await button(page, 'Open it as a program').click()
  await expect(trouble).toHaveText('A: AssertionError: out of stock')
  await expect(status(page)).toContainText('A failed on line 4')

  await page.getByRole('textbox', { name: 'Program' }).press('ControlOrMeta+End')
  await page.keyboard.insertText("\nimport 'node:fs'")
  await expect(status(page)).toContainText(/earlier text.*Line 6: .*node:fs/s)
  // The address follows the editor a moment later, and until then holds the earlier program.
  await expect.poll(() => programIn(page.url())).toContain('node:fs')
  await page.reload()
  await expect(trouble).toContainText('node:fs')
  await button(page, 'Script').click()
  await expect(note(page, 1)).toHaveText('"mine"')
})
