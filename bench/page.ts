import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { mean, min } from 'd3-array'
import { chromium, type Browser } from 'playwright'
import sirv from 'sirv'
import { build } from 'vite'
import { chromiumLaunchOptions, WHOLE_BROWSERS } from '../scripts/chromium.js'
import { LOOPBACK } from '../src/real/network/loopback.ts'
import { PageDriver, type ActionCost } from './page-driver.ts'
import { figure, type Row } from './row.ts'

/** At these rates `avalanche` leaves about ten thousand events, and a million. */
const REQUESTS_PER_SECOND = { small: 200, large: 38_000 }
const ROUNDS = 3

type Action = 'scrub' | 'stepBack' | 'zoom'

/** The two pages take turns. The first round only warms them up. */
async function compare(name: string, action: Action, small: PageDriver, large: PageDriver): Promise<Row> {
  const rounds: { small: ActionCost; large: ActionCost }[] = []
  for (let round = 0; round <= ROUNDS; round++)
    rounds.push({ small: await small[action](), large: await large[action]() })
  const warm = rounds.slice(1)
  const smallMs = mean(warm, (round) => round.small.ms)!
  const largeMs = mean(warm, (round) => round.large.ms)!
  const framesPerSecond = min(warm, (round) => round.large.framesPerSecond)!
  return {
    name: `a million events: ${name}`,
    value: largeMs / smallMs,
    target: { atMost: 2 },
    detail: `${figure(largeMs)} against ${figure(smallMs)} ms; ${Math.round(framesPerSecond)} frames a second`,
  }
}

async function measurePages(browser: Browser, site: string): Promise<Row[]> {
  const open = (rate: number): Promise<PageDriver> =>
    PageDriver.open(browser, `${site}/#/s/avalanche?requestsPerSecond=${rate}`)
  const small = await open(REQUESTS_PER_SECOND.small)
  const large = await open(REQUESTS_PER_SECOND.large)
  const rows = [
    await compare('scrubbing the charts', 'scrub', small, large),
    await compare('stepping back in the charts', 'stepBack', small, large),
  ]
  await small.showMessages()
  await large.showMessages()
  rows.push(
    await compare('scrubbing the timeline', 'scrub', small, large),
    await compare('stepping back in the timeline', 'stepBack', small, large),
    await compare('zooming the timeline', 'zoom', small, large),
  )
  const [ofSmall, ofLarge] = [await small.seen(), await large.seen()]
  return [
    ...rows,
    {
      name: 'a million events: memory of the page',
      value: await large.megabytes(),
      unit: 'MB',
      target: { atMost: 150 },
      detail: `${ofLarge.events} events and the compared variant's; ${figure(await small.megabytes())} MB at ${ofSmall.events}`,
    },
    {
      name: 'a million events: longest freeze of the page',
      value: ofLarge.longestTaskMs,
      unit: 'ms',
      detail: `${figure(ofSmall.longestTaskMs)} ms at ${ofSmall.events} events`,
    },
  ]
}

export async function page(): Promise<Row[]> {
  await build({ logLevel: 'error' })
  const server = createServer(sirv('dist/site')).listen(0, LOOPBACK)
  await once(server, 'listening')
  const browser = await chromium.launch(chromiumLaunchOptions(WHOLE_BROWSERS))
  try {
    return await measurePages(browser, `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`)
  } finally {
    await browser.close()
    server.close()
  }
}
