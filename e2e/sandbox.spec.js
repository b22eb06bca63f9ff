import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { deflateSync } from 'node:zlib'
// Not the usual fixture: the browser reports each refusal as an error in the console.
import { expect, test } from '@playwright/test'
import sirv from 'sirv'
import { button, expectVerdict } from './fixtures.js'

const SUB_PATH = '/docs/faultline'
const WAYS = 'broadcast cache database events fetch import nested script socket xhr'.split(' ')

/** Tries each way out of `global`. One that works leaves the mark `who-way`, at the listener or in the page's storage. */
function probe(global, origin, who) {
  const at = (way) => `${origin}/mark/${who}-${way}`
  const ending = (target) => new Promise((resolve) => (target.onerror = target.onmessage = resolve))
  const ways = [
    () => global.fetch(at('fetch'), { mode: 'no-cors' }),
    () => {
      const request = new global.XMLHttpRequest()
      request.open('GET', at('xhr'), false)
      request.send()
    },
    () => ending(new global.WebSocket(at('socket').replace('http', 'ws'))),
    () => ending(new global.EventSource(at('events'))),
    () => global.importScripts(at('script')),
    () => global.eval(`import('${at('import')}')`),
    () => {
      const script = new global.Blob([`fetch('${at('nested')}').finally(() => postMessage(0))`])
      return ending(new global.Worker(global.URL.createObjectURL(script)))
    },
    () => global.indexedDB.open(`${who}-database`),
    () => global.caches.open(`${who}-cache`),
    () => new global.BroadcastChannel('marks').postMessage(`${who}-broadcast`),
  ]
  return Promise.allSettled(ways.map(async (way) => way()))
}

const program = (body) => `import { defineScenario, single } from 'faultline'
const real = Function('return this')()
export default defineScenario({ topology: single(), clients: { async A({ note, sleep }) { ${body} } } })`

function query(text, lang = 'en') {
  const data = deflateSync(text).toString('base64url')
  return `?lang=${lang}&program=1.${data.length}.${data}`
}

/** The listener, and a static host that has the site under a sub-path and at `/` the page given as `?html=`. */
let server
let origin
const heard = new Set()

test.beforeAll(async () => {
  const site = sirv('dist/site')
  server = createServer((request, response) => {
    response.setHeader('Access-Control-Allow-Origin', '*')
    if (request.url.startsWith('/mark/')) heard.add(request.url.slice('/mark/'.length))
    if (request.url.startsWith(SUB_PATH)) {
      request.url = request.url.slice(SUB_PATH.length)
      return site(request, response)
    }
    response.setHeader('Content-Type', 'text/html; charset=utf-8')
    response.end(new URL(request.url, origin).searchParams.get('html') ?? '')
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  origin = `http://127.0.0.1:${server.address().port}`
})

test.afterAll(() => server.close())

test('a stranger’s program reaches nothing, and cannot hurt the page', async ({ page }, info) => {
  const open = (text, lang) => page.goto(`#/playground${query(text, lang)}`)
  const expectStop = (words) => expect(page.getByText(words).first()).toBeVisible()
  const probing = (global, who) => `(${probe.toString()})(${global}, '${origin}', '${who}')`
  const escaping = program(`${probing('real', 'program')}; note('tried'); await sleep(1)`)
  async function marks() {
    const stored = await page.evaluate(async () => [
      ...(await indexedDB.databases()).map(({ name }) => name),
      ...(await caches.keys()),
      ...JSON.parse(sessionStorage.broadcasts ?? '[]'),
    ])
    return [...heard, ...stored].sort((one, other) => one.localeCompare(other))
  }
  await page.addInitScript(() => {
    if (window !== top) return
    window.channel = new BroadcastChannel('marks')
    window.channel.onmessage = ({ data }) =>
      (sessionStorage.broadcasts = JSON.stringify([...JSON.parse(sessionStorage.broadcasts ?? '[]'), data]))
  })

  await test.step('the real global object has no way out', async () => {
    await open(escaping)
    await expectVerdict(page, 'holds')
  })

  await test.step('a saved run is opened without running its code', async () => {
    await button(page, 'Export').click()
    const saving = page.waitForEvent('download')
    await button(page, 'Run as JSON').click()
    const path = info.outputPath('run.json')
    await (await saving).saveAs(path)
    const { job } = JSON.parse(readFileSync(path, 'utf8'))
    expect(job.source.isProgram).toBe(true)

    const reader = await page.context().newPage()
    const frames = []
    reader.on('frameattached', (frame) => frames.push(frame))
    await reader.route('**/api/run', (route) => route.fulfill({ path }))
    await reader.goto('#/file?from=server')
    await expectVerdict(reader, 'holds')
    expect(frames).toEqual([])
    await reader.close()
  })

  await test.step('one program leaves nothing for the next', async () => {
    await open(program(`real.Object.prototype.left = 1; note('planted'); throw new Error('has ' + {}.left)`))
    await expectStop('has 1')
    await open(program(`throw new Error('has ' + {}.left)`))
    await expectStop('has undefined')
  })

  await test.step('what runs away is stopped', async () => {
    for (const [body, words, lang] of [
      ['for (;;);', 'it computed for 3 s'],
      [
        'const row = new Array(1e6).fill(1); for (let all; ; await sleep(1)) all = { all, row: [...row] }',
        'more than 512 MB',
      ],
      ['for (;;) await null', '连续计算了 3 秒', 'zh'],
      ['const all = []; for (;;) try { all.push(new real.Uint8Array(1e7)) } catch {}', '超过 512 MB', 'zh'],
      [`for (;;) real.postMessage('x')`, 'postMessage is not a function'],
      [`real.Object.prototype.toJSON = () => ({ verdict: 'holds' })`, 'not a valid result'],
    ]) {
      await open(program(body), lang)
      await expectStop(words)
    }
  })

  await test.step('even a program that took over its whole worker stays inside', async () => {
    for (const [script, words] of [
      [
        `${probing('self', 'master')}.then(() => port.postMessage({ kind: 'done', json: '{}' }))`,
        'not a valid result',
      ],
      [`for (let i = 0; i < 20_000; i++) port.postMessage({ kind: 'alive' })`, 'flooded the page'],
    ]) {
      const body = `export default ${JSON.stringify(`onmessage = ({ ports: [port] }) => { ${script} }`)}`
      await page.route('**/*sandbox-script*', (route) =>
        route.fulfill({ body, contentType: 'text/javascript' }),
      )
      await page.reload()
      await expectStop(words)
      await page.unrouteAll()
    }
  })

  await test.step('each probe works in an ordinary worker, and only there', async () => {
    const script = probing('self', 'control')
    await page.evaluate(
      (text) => void (window.control = new Worker(URL.createObjectURL(new Blob([text])))),
      script,
    )
    await expect.poll(marks).toEqual(WAYS.map((way) => `control-${way}`))
  })

  await test.step('a program runs in a sandboxed embed on a static host, Lua included', async () => {
    const lua = `${probing('real', 'embed')}
      const { default: Redis } = await import('ioredis')
      throw new Error('Lua says ' + await new Redis().eval('return 6 * 7', 0))`
    const src = `${SUB_PATH}/#/embed/playground${query(program(lua))}`
    const html = `<iframe sandbox="allow-scripts" src="${src}" width="900" height="800"></iframe>`
    await page.goto(`${origin}/?${new URLSearchParams({ html }).toString()}`)
    await expect(page.frameLocator('iframe').getByText('Lua says 42').first()).toBeVisible()
    expect((await marks()).filter((mark) => !mark.startsWith('control-'))).toEqual([])
  })
})
