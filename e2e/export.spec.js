import { readFileSync, truncateSync, writeFileSync } from 'node:fs'
import { button, cursorUs, digest, expect, expectVerdict, open, test } from './fixtures.js'

const REAL_RUN = 'src/ui/pages/file/fixtures/scenario.real.json'
const MODEL_RUN = 'src/ui/pages/file/fixtures/scenario.model.v2.json'
const SESSION = 'src/ui/pages/file/fixtures/session.v2.json'
const MARKUP = '<img/src=x>&amp;'
const SCRIPT = `SET "${MARKUP}" "]]></text>\\x01"\nGET "${MARKUP}"`

const editor = (page) => page.locator('.cm-content')
const pick = (page, file) => page.locator('input[type=file]').first().setInputFiles(file)
const jsonFile = (text) => ({ name: 'run.json', mimeType: 'application/json', buffer: Buffer.from(text) })

async function exported(page, name) {
  await expect(button(page, name)).toHaveAttribute('aria-disabled', 'false')
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, name).click()])
  return readFileSync(await download.path())
}

async function drop(target, text) {
  const dataTransfer = await target.evaluateHandle((_, content) => {
    const transfer = new DataTransfer()
    transfer.items.add(new File([content], 'run.json'))
    return transfer
  }, text)
  await target.dispatchEvent('drop', { dataTransfer })
}

/** As a strict XML parser reads it. */
function readSvg(page, bytes) {
  return page.evaluate((markup) => {
    const svg = new DOMParser().parseFromString(markup, 'image/svg+xml')
    return {
      strangers: svg.querySelectorAll('parsererror, foreignObject, style, script, img, [class], [style]')
        .length,
      width: Number(svg.documentElement.getAttribute('width')),
      text: [...svg.querySelectorAll('text')].map(({ textContent }) => textContent).join('\n'),
    }
  }, String(bytes))
}

test('a scenario leaves as a link, pictures and a file, and files open again', async ({ page }) => {
  await open(page, '#/s/lock-wrong-release')
  await button(page, 'Export').click()
  await button(page, 'Share').click()
  const link = page.getByRole('textbox', { name: 'Copy a link' })
  await expect(link).toHaveValue(new RegExp(`t=${(await cursorUs(page)) / 1000}$`))
  await page.keyboard.press('Escape')

  const svg = await readSvg(page, await exported(page, 'Picture as SVG'))
  expect(svg.strangers).toBe(0)
  for (const words of [await page.locator('h1').innerText(), 'Client A']) expect(svg.text).toContain(words)
  expect((await exported(page, 'Picture as PNG')).readUInt32BE(16)).toBe(2 * svg.width)

  const [shown, json] = [await digest(page), String(await exported(page, 'Run as JSON'))]
  await drop(page.locator('h1'), json)
  await expect(page.getByText('Today’s model gives the same run.')).toBeVisible()
  expect(await digest(page)).toBe(shown)
  const onward = page.getByRole('link', { name: 'Run it on today’s model' })
  await expect(onward).toHaveAttribute('href', /^#\/s\/lock-wrong-release\?variant=[\w-]+$/)

  await pick(page, jsonFile(json.replaceAll('SET lock', 'SET l\\u0001<b>')))
  await expect(page.getByText('Today’s model gives a different run')).toBeVisible()
  await button(page, 'Export').click()
  const edited = await readSvg(page, await exported(page, 'Picture as SVG'))
  expect(edited).toMatchObject({ strangers: 0, text: expect.stringContaining('SET l\\x01<b>') })

  await page.getByRole('link', { name: 'Faultline' }).click()
  await expect(page.locator('.home')).toBeVisible()
  await pick(page, REAL_RUN)
  await expect(page.locator('.file-origin')).toContainText(/ran on Redis 7\.0\.15.*no proof/)
  await expect(page.locator('.pair')).toBeVisible()
})

test('a file outlives its scenario, and its own “holds” is shown as a claim', async ({ page }) => {
  const saved = JSON.parse(readFileSync(MODEL_RUN, 'utf8'))
  Object.assign(saved.account, { verdict: 'holds', title: { en: MARKUP, zh: MARKUP } })
  const verdict = page.locator('[data-verdict]')
  await page.goto('#/file')
  await pick(page, jsonFile(JSON.stringify(saved)))
  await expect(verdict).toContainText(`The file claims: ${MARKUP}`)
  await expectVerdict(page, 'unknown')
  await button(page, 'Show it as judged today').click()
  await expectVerdict(page, 'violated')

  saved.job.source.scenarioId = 'gone'
  await pick(page, jsonFile(JSON.stringify(saved)))
  await expect(page.locator('.file-origin')).toContainText(/cannot judge these events.*no scenario “gone”/)
  await expectVerdict(page, 'unknown')
  await expect(page.locator('.story li')).toHaveCount(saved.account.story.length)
  await expect(page.locator('.timeline')).toContainText('holds the lock')
  await expect(page.locator('.keys')).toContainText('lock')
  await button(page, 'Events').click()
  await expect(page.getByRole('row').nth(1)).toBeVisible()

  await pick(page, jsonFile(readFileSync(REAL_RUN, 'utf8').replace('lock-wrong-release', 'gone')))
  await expect(verdict).toContainText('This file has no verdict')
  await expect(page.locator('.timeline')).toContainText('Client A')
})

test('a file from resp has its clients and its story, but no verdict and no way to run it', async ({
  page,
}) => {
  await page.goto('#/file')
  await pick(page, SESSION)
  await expect(page.locator('[data-verdict]')).toContainText('This run has no verdict')
  await expect(page.locator('.timeline')).toContainText('orders')
  await expect(page.locator('.story li').first()).toContainText('redis1 crashes.')
  await expect(page.locator('.file-origin').locator('a, button')).toHaveText(['Open a saved run…'])
})

test('bad files leave the draft alone, and a script’s markup stays text', async ({ page }, testInfo) => {
  await open(page, '#/playground')
  await editor(page).fill(SCRIPT)
  await expect(page.locator('.timeline')).toContainText(MARKUP)
  await button(page, 'Export').click()
  const svg = await readSvg(page, await exported(page, 'Picture as SVG'))
  expect(svg).toMatchObject({ strangers: 0, text: expect.stringContaining(MARKUP) })
  const json = String(await exported(page, 'Run as JSON'))
  const draftTexts = () =>
    page.evaluate(() =>
      Object.keys(localStorage)
        .filter((key) => key.startsWith('faultline.draft.'))
        .map((key) => JSON.parse(localStorage[key]).text),
    )

  await drop(editor(page), json.slice(0, -50))
  await expect(page.getByRole('alert')).toContainText('cut short')
  const huge = testInfo.outputPath('huge.json')
  writeFileSync(huge, '')
  truncateSync(huge, 201 * 2 ** 20)
  for (const [file, cause] of [
    [huge, 'the limit is 200 MB'],
    [jsonFile(json.replace('"verdict":"unknown"', '"verdict":"fine"')), '"account.verdict"'],
  ]) {
    await pick(page, file)
    await expect(page.getByRole('alert')).toContainText(cause)
  }
  await expect(page).toHaveURL(/#\/playground/)
  expect(await draftTexts()).toEqual([SCRIPT])

  await pick(page, jsonFile(json))
  await expect(page.locator('.file-script')).toContainText(MARKUP)
  await expect(page.locator('main img')).toHaveCount(0)
  await button(page, 'Edit the script as a new draft').click()
  await expect(editor(page)).toContainText(MARKUP)
  expect(await draftTexts()).toEqual([SCRIPT, SCRIPT])
})
