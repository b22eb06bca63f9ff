import { beforeAll, expect, test } from 'vitest'
import { runOnModel } from '../../../model/run.ts'
import { loadCodeFile } from '../../../own-code/node/load-file.ts'
import { judge } from '../../../scenario/judge.ts'
import { narrate } from '../../../scenario/narrate.ts'
import { planOf, resolveSetup } from '../../../scenario/setup.ts'
import { Trace } from '../../../trace/trace.ts'
import { rowsOf } from '../../panels/access/events/rows.ts'
import { leadingOf, positionsAt } from '../../panels/own-code/positions.ts'
import { layOut } from '../timeline/layers/layout.ts'
import { arrangeRows } from '../timeline/layers/rows.ts'
import { viewOf } from '../timeline/scene/axis.ts'
import { measure } from '../timeline/testing/runs.ts'
import { en as timelineEn } from '../timeline/text.en.ts'
import { describeOwn } from './describe.ts'
import { connectionsOf } from './lives.ts'
import { overlayOf, stateOf } from './overlay.ts'
import { en } from './text.en.ts'

let scenario
beforeAll(async () => {
  scenario = await loadCodeFile(`${import.meta.dirname}/testing/shop.ts`)
})

async function runOf(...faults) {
  const setup = resolveSetup(scenario, { faults })
  const trace = new Trace((await runOnModel(planOf(setup), { seed: 1 })).trace)
  const judgement = judge(setup, trace)
  return { setup, trace, judgement, narrator: narrate(setup, judgement, 'en') }
}

function pictureOf(run) {
  const overlay = overlayOf(run, en)
  const { scene } = overlay
  const rows = overlay.spaceRows(arrangeRows(run.trace.data.lanes, false))
  const sheet = { run, scene, view: viewOf(scene.axis, 850), rows, text: timelineEn, overlay }
  const marks = layOut(sheet, measure)
  return { ...marks, overlay, words: marks.labels.map(({ text }) => text) }
}

test('repeats fold, handshakes stay aside, and no command is in two places or none', async () => {
  const run = await runOf()
  const { overlay, words, arrows } = pictureOf(run)
  expect(words).toContain('30× incr sold')
  expect(arrows.length).toBeLessThan(4)
  const { singles, featured, folds } = overlay.scene
  const placed = [...singles, ...featured, ...overlay.quiet, ...folds.flatMap(({ series }) => series.flat())]
  const sent = run.trace.all('command').filter(({ cause }) => cause < 0)
  expect(placed.map(({ request }) => request.id).sort((a, b) => a - b)).toEqual(sent.map(({ id }) => id))
})

test('an outage shows as a broken connection, refusals and one reconnect', async () => {
  const run = await runOf('crash:redis1@55', 'restart:redis1@400')
  const own = connectionsOf(run.trace).filter(({ lane }) => lane === 'A')
  expect(own.map(({ how }) => how).join()).toMatch(/^reset(,refused)+,left$/)
  expect(own.filter(({ isReconnect }) => isReconnect)).toEqual([own.at(-1)])
  expect(pictureOf(run).words.join()).toMatch(/reconnects/)
  expect([50_000, 200_000].map((atUs) => stateOf(run.trace, 'A', atUs, en))).toEqual([
    'connected',
    'not connected',
  ])

  const rows = rowsOf(run, false)
  const events = Array.from({ length: rows.length }, (_, index) => rows.at(index)).filter(
    (row) => 'id' in row,
  )
  const said = events.map(({ id }) => describeOwn(run.trace, run.trace.event(id), 'en')?.words)
  expect(said).toEqual(
    expect.arrayContaining(['dials redis1', 'refused by redis1', 'notes', 'prints', 'returns']),
  )
})

test('a crash ends a connection, and the next process does not reconnect', async () => {
  const { trace } = await runOf('crash:A@55', 'restart:A@100')
  expect(connectionsOf(trace)).toMatchObject([
    { how: 'died', toUs: 55_000 },
    { fromUs: 100_000, isReconnect: false },
  ])
})

test('a stuck client waits at its line, and five idle minutes get less than half the picture', async () => {
  const { atUs } = (await runOf()).trace.all('command', 'A')[10]
  const run = await runOf(`reset:A@${(atUs + 50) / 1000}`)
  const { overlay, words } = pictureOf(run)
  expect(overlay.scene.axis.shareAt(1_000_000)).toBeGreaterThan(0.5)
  expect(words.join()).toMatch(/sends nothing for/)
  const place = { file: 'shop.ts', line: 7 }
  expect(leadingOf(positionsAt(run.trace, run.trace.data.endUs))).toMatchObject({ ending: 'overdue', place })
  expect(positionsAt(run.trace, atUs)).toMatchObject([{ place, exchange: { request: { atUs } } }])
})

test('a hold named `lock` is a plain bar with no lease, and its client is at its line', async () => {
  const run = await runOf()
  const [{ atUs }] = run.trace.all('span')
  expect(pictureOf(run).words).toContain('lock')
  expect(stateOf(run.trace, 'A', atUs + 1, en)).toBe('in “lock”')
  expect(positionsAt(run.trace, atUs + 1)).toMatchObject([{ hold: 'lock', place: { line: 10 } }])
})
