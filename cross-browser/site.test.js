/* oxlint-disable vitest/expect-expect -- The helpers whose names start with `expect` assert. */
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { promisify } from 'node:util'
import { deflateSync } from 'node:zlib'
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { BROWSERS } from './drivers.js'

const SCREENSHOTS = 'test-results/browsers'
const REAL_RUN = resolve('src/ui/pages/file/fixtures/scenario.real.v2.json')

/** Each kind of page and picture, and a part that is there only once it has drawn. */
const PAGES = [
  ['home', '#/', '.home-thumbnail svg'],
  ['timeline', '#/s/lock-loss', '.timeline-plot svg'],
  ['load', '#/s/avalanche', '.load canvas'],
  ['bloom', '#/s/bloom-false-positive', '.bloom canvas'],
  ['expiry', '#/s/expiry', '.expiry canvas'],
  ['eviction', '#/s/eviction', '.eviction svg.chart'],
  ['recipe', '#/s/leaderboard', '.recipe-data .keys'],
  ['nodes', '#/s/lock-loss?view=cluster', '.picture-canvas .cluster-stage svg'],
  ['lesson', '#/learn/building-a-lock?figure=wrong', '#figure-wrong .timeline-plot svg'],
  ['challenge', '#/embed/learn/cluster/outlive?lang=zh', '.challenge-goals'],
  ['playground', '#/playground', '.script-note'],
  ['chinese', '#/s/cluster-failover?lang=zh&theme=dark', '.timeline-plot svg'],
]

const RUNS = [
  ['Lua', 'lock-loss', 'redlock'],
  ['Sentinel', 'sentinel-failover'],
  ['Cluster', 'cluster-failover'],
  ['a load', 'avalanche', 'jitter'],
  ['a Bloom filter', 'bloom-false-positive', 'sized'],
  ['eviction', 'eviction'],
  ['GEO', 'nearby'],
  ['HyperLogLog', 'unique-visitors'],
]

// The first overflows Lua's own stack. The second overflows the browser's, for which each engine has its own error.
const OVERFLOWS = `EVAL "local function f() return 1 + f() end return f()" 0
@expect *stack overflow*
EVAL "return 6 * 7" 0
@expect (integer) 42`
/** This one overflows the engine's stack, and not Lua's. */
const NESTS = `EVAL "return string.find(string.rep('a', 500000), string.rep('a?', 500000))" 0`

const folder = mkdtempSync(join(tmpdir(), 'faultline-browsers-'))
let faultline
let siteUrl
/** Another origin, whose page is what `?html=` says. */
let host

beforeAll(async () => {
  mkdirSync(SCREENSHOTS, { recursive: true })
  faultline = spawn(process.execPath, ['bin/faultline.js', 'serve', '--port', '0'])
  siteUrl = /http:\S+/.exec(await once(faultline.stdout, 'data'))[0]
  host = createServer((request, response) => {
    response.setHeader('Content-Type', 'text/html; charset=utf-8')
    response.end(new URL(request.url, siteUrl).searchParams.get('html'))
  })
  await once(host.listen(0, '127.0.0.1'), 'listening')
})

afterAll(() => {
  faultline.kill()
  host.close()
  rmSync(folder, { recursive: true, maxRetries: 5 })
})

async function digestInNode(...args) {
  const { stdout } = await promisify(execFile)(process.execPath, [
    'bin/faultline.js',
    'run',
    ...args,
    '--json',
  ])
  return JSON.parse(stdout).digest
}

function saved(name, content) {
  writeFileSync(join(folder, name), content)
  return join(folder, name)
}

function playgroundWith(script) {
  const data = deflateSync(script).toString('base64url')
  return `#/playground?script=1.${data.length}.${data}`
}

/** Runs in the page. WebKit's save dialog cannot be driven, so a download is read from its link. */
function watchPage() {
  window.errors = []
  addEventListener('error', ({ message }) => window.errors.push(message))
  addEventListener('unhandledrejection', ({ reason }) => window.errors.push(String(reason)))
  HTMLAnchorElement.prototype.click = async function () {
    const reader = new FileReader()
    reader.onload = () => (window.downloaded = reader.result)
    reader.readAsDataURL(await (await fetch(this.href)).blob())
  }
}

/** Runs in the page. A canvas must have a pixel that is not clear. */
function isDrawn(selector) {
  const element = document.querySelector(selector)
  if (!element || element.getBoundingClientRect().height === 0) return false
  if (element.tagName !== 'CANVAS') return element.hasChildNodes()
  return element.getContext('2d').getImageData(0, 0, element.width, element.height).data.some(Boolean)
}

/** Runs in the page. */
async function coloursIn(src) {
  const image = Object.assign(new Image(), { src })
  await image.decode()
  const context = new OffscreenCanvas(image.width, image.height).getContext('2d')
  context.drawImage(image, 0, 0)
  return new Set(new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer)).size
}

describe.each(Object.keys(BROWSERS))('%s', (name) => {
  let browser

  const read = (selector, property) =>
    browser.evaluate((css, key) => document.querySelector(css)?.[key] ?? null, selector, property)
  const attribute = (key) =>
    browser.evaluate((key) => document.querySelector(`[${key}]`)?.getAttribute(key) ?? null, key)
  const expectText = (selector, text) => expect.poll(() => read(selector, 'textContent')).toContain(text)
  const expectDrawn = (selector) => expect.poll(() => browser.evaluate(isDrawn, selector)).toBe(true)
  const press = (words) => browser.click(`//button[normalize-space()="${words}"]`)

  async function visit(url) {
    // Or a new hash would keep the last page's state.
    await browser.visit('about:blank')
    await browser.visit(new URL(url, siteUrl).href)
    await browser.evaluate(watchPage)
  }

  async function openRun(url) {
    await visit(url)
    await expectDrawn('.transport')
  }

  async function openFile(path) {
    await visit('#/file')
    await expect.poll(() => read('input[type=file]', 'type')).toBe('file')
    await browser.chooseFile('//input[@type="file"]', path)
    await expectDrawn('.timeline-plot svg')
  }

  async function openEmbed(html) {
    await visit(`http://127.0.0.1:${host.address().port}/?${new URLSearchParams({ html }).toString()}`)
    await browser.enterFrame()
    await browser.evaluate(watchPage)
    await expectDrawn('.timeline-plot svg')
  }

  /** As a data URL. */
  async function exported(format) {
    await browser.evaluate(() => (window.downloaded = ''))
    await press(format)
    await expect.poll(() => browser.evaluate(() => window.downloaded.length)).toBeGreaterThan(0)
    return browser.evaluate(() => window.downloaded)
  }
  const bytesOf = (dataUrl) => Buffer.from(dataUrl.split(',')[1], 'base64')

  async function expectSavedDigest(digest) {
    await press('Export')
    await openFile(saved('run.json', bytesOf(await exported('Run as JSON'))))
    expect(await attribute('data-digest')).toBe(digest)
    await expectText('.file-origin', 'Today’s model gives the same run.')
  }

  async function expectFit(page, widthPx) {
    writeFileSync(`${SCREENSHOTS}/${page}-${widthPx}-${name}.png`, await browser.screenshot())
    expect(await browser.evaluate(() => innerWidth)).toBe(widthPx)
    expect(await read('html', 'scrollWidth')).toBe(await read('html', 'clientWidth'))
  }

  async function expectNoErrors() {
    expect(await browser.evaluate(() => window.errors)).toEqual([])
    expect(await read('[role=alert]', 'textContent')).toBeFalsy()
  }

  beforeAll(async () => {
    browser = await BROWSERS[name](mkdtempSync(join(folder, name)))
    return () => browser.close()
  })

  afterEach(expectNoErrors)

  describe.each([390, 1400])('at %i px', (widthPx) => {
    beforeEach(() => browser.resize(widthPx))

    test.each(PAGES)('%s draws', async (page, hash, part) => {
      await visit(hash)
      await expectDrawn(part)
      await expectFit(page, widthPx)
    })

    test('a term is underlined', async () => {
      await openRun('#/s/lock-loss')
      const line = () => getComputedStyle(document.querySelector('.term')).textDecorationLine
      expect(await browser.evaluate(line)).toBe('underline')
    })

    test('a saved real run draws beside the model’s', async () => {
      await openFile(REAL_RUN)
      await expectDrawn('.pair-tier svg')
      await expectFit('file', widthPx)
    })

    test('the proof draws, and agrees with its receipt', async () => {
      await openRun('#/s/lock-loss')
      await expect.poll(() => attribute('data-proof')).toBe('agrees')
      await browser.evaluate(() => document.querySelector('.proof').scrollIntoView())
      await expectDrawn('.proof .pair-tier svg')
      await expectFit('proof', widthPx)
    })
  })

  describe('at work', () => {
    beforeEach(() => browser.resize(1400))

    test.each(RUNS)('%s gives Node’s digest', async (_, id, variant) => {
      await openRun(`#/s/${id}?seed=12${variant ? `&variant=${variant}` : ''}`)
      const digest = await digestInNode(id, '--seed', '12', ...(variant ? ['--variant', variant] : []))
      await expect.poll(() => attribute('data-digest')).toBe(digest)
    })

    test('a Lua stack overflow is the same error reply as in Node', async () => {
      await openRun(playgroundWith(OVERFLOWS))
      await expect.poll(() => attribute('data-outcome')).toBe('holds')
      await expectSavedDigest(await digestInNode(saved('overflows.redis', OVERFLOWS)))
    })

    test('Lua that nests too deeply stops at the model’s limit', async () => {
      await openRun(playgroundWith(NESTS))
      await expectText('main', 'on nesting')
    })

    test('Share copies a link that opens the same moment', async () => {
      await openRun('#/s/lock-loss?variant=wait&t=1500')
      await press('Step')
      const cursorUs = await attribute('data-cursor-us')
      expect(Number(cursorUs)).toBeGreaterThan(1_500_000)
      await press('Share')
      await expectText(':popover-open output', 'Copied')
      await openRun(await read(':popover-open textarea', 'value'))
      expect(await attribute('data-cursor-us')).toBe(cursorUs)
    })

    test('a typed script is answered, shared, and run on real Redis', async () => {
      await openRun(playgroundWith('ECHO a'))
      await browser.click('//*[@role="textbox"]/*[1]')
      await browser.type('42')
      await expectText('.script-note', '"a42"')
      await press('Share')
      await expectText(':popover-open output', 'Copied')
      await openRun(await read(':popover-open textarea', 'value'))
      await expectText('.script-note', '"a42"')
      await press('Run on real Redis')
      await expectText('.proof', 'agrees')
    })

    test.each(['lock-loss', 'avalanche'])('%s is exported as SVG and PNG', async (id) => {
      await openRun(`#/s/${id}`)
      await expect.poll(() => attribute('data-digest')).toBeTruthy()
      await press('Export')
      const [svg, png] = [await exported('Picture as SVG'), await exported('Picture as PNG')]
      writeFileSync(`${SCREENSHOTS}/export-${id}-${name}.png`, bytesOf(png))
      expect(String(bytesOf(svg))).toContain(await read('h1', 'textContent'))
      for (const picture of [svg, png])
        expect(await browser.evaluate(coloursIn, picture)).toBeGreaterThan(100)
    })

    test('an exported run opens again', async () => {
      await openRun('#/s/lock-wrong-release')
      await expectSavedDigest(await digestInNode('lock-wrong-release'))
    })

    test('the snippet of an embed shows its moment in another site', async () => {
      await openRun('#/s/lock-loss?t=1500')
      await press('Embed')
      await expect.poll(() => read('dialog textarea', 'value')).toContain('<iframe')
      await openEmbed(await read('dialog textarea', 'value'))
      expect(await attribute('data-cursor-us')).toBe('1500000')
      expect(await attribute('data-verdict')).toBe('violated')
    })

    test('an embed in a sandbox obeys its host, and runs Lua', async () => {
      await openEmbed(`<iframe sandbox="allow-scripts" src="${siteUrl}#/embed/lock-loss" width="900" height="800"
        onload="contentWindow.postMessage({ faultline: 1, type: 'variant', variant: 'redlock' }, '*')"></iframe>`)
      const digest = await digestInNode('lock-loss', '--variant', 'redlock')
      await expect.poll(() => attribute('data-digest')).toBe(digest)
    })
  })
})
