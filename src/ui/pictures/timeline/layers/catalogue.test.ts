import { least, min } from 'd3-array'
import { beforeAll, describe, expect, test } from 'vitest'
import { SCENARIO_IDS } from '../../../../catalogue/index.ts'
import { narrate } from '../../../../scenario/narrate.ts'
import { crosses, distancePx, lengthOf, pointAt } from './geometry.ts'
import { areRivals } from './labels.ts'
import { layOut, layOutMarks } from './layout.ts'
import { figureOf, misplacedIn, spoilersIn } from '../testing/figures.ts'
import { measure, runOf, sheetOf } from '../testing/runs.ts'
import { en } from '../text.en.ts'
import { zh } from '../text.zh.ts'

/** The plot's width on a page of 390 and of 1280 px. */
const WIDTHS_PX = [294, 722]

function sheetsOf(run) {
  return Object.entries({ en, zh }).flatMap(([language, text]) => {
    const told = { ...run, narrator: narrate(run.setup, run.judgement, language) }
    return WIDTHS_PX.map((widthPx) => ({ ...sheetOf(told, { widthPx }), text }))
  })
}

/** The labels that a reader could give to another mark. */
function straysIn(sheet) {
  const { labels, glyphs } = layOut(sheet, measure)
  const marks = layOutMarks(sheet).wishes.flatMap((wish) => wish.marks)
  const isStray = (label) => {
    const { text, mark, leader } = label
    if (leader)
      return lengthOf(leader) < 8 || labels.some((other) => other !== label && crosses(leader, other))
    const ownPx = distancePx(label, mark)
    // A note's glyph has the note as its tip, which says whose the label is without asking the placer.
    const glyphPx = ({ x, y }) => distancePx(label, pointAt(x, y))
    const own = glyphs.filter(({ tip, colour }) => colour === label.colour && tip.includes(`\n${text}`))
    if (own.length > 0 && min(own, glyphPx) > glyphPx(least(glyphs, glyphPx)) + 3) return true
    const isTwin = (other) => JSON.stringify(other) === JSON.stringify(mark)
    return marks.some((other) => !isTwin(other) && areRivals(mark, other) && distancePx(label, other) < ownPx)
  }
  return labels.filter(isStray).map(({ text }) => text)
}

describe.each(SCENARIO_IDS)('in %s', (id) => {
  let usual
  beforeAll(async () => {
    usual = await runOf(id)
  })

  test('a label is nearest its own mark or has a leader to it', async () => {
    const { variants, picture } = usual.setup.scenario
    // A load takes long to run, and its messages look alike in every variant.
    for (const variant of Object.keys(variants).slice(0, picture.kind === 'timeline' ? undefined : 1)) {
      for (const sheet of sheetsOf(variant === usual.setup.variant ? usual : await runOf(id, { variant })))
        expect(straysIn(sheet), `${variant} at ${sheet.view.widthPx} px`).toEqual([])
    }
  })

  test('a figure keeps to its lanes, its stretch and the past', () => {
    const { lanes: all, endUs } = usual.trace.data
    const without = (kind) => all.filter((lane) => lane !== all.findLast((each) => each.kind === kind))
    for (const [shown, fromUs] of [
      [without('client'), 0],
      [without('redis').toReversed(), Math.round(endUs / 3)],
    ]) {
      const lanes = shown.map(({ name }) => name)
      const figure = figureOf(usual, { lanes, fromUs })
      expect(figure.rows.list.map((row) => row.lanes[0].name)).toEqual(lanes)
      expect(misplacedIn(figure)).toEqual([])
      const { stopsUs, shareAt } = figure.pacing
      expect([stopsUs[0], stopsUs.at(-1), shareAt(fromUs), shareAt(endUs)]).toEqual([fromUs, endUs, 0, 1])
      expect(stopsUs.slice(1).flatMap((stopUs) => spoilersIn(figure, stopUs - 1))).toEqual([])
    }
  })
})

test.each([
  ['unique-visitors', 'hyperloglog', ['mark.worst', 'mark.memory']],
  ['unique-visitors', 'set', ['mark.count', 'mark.memory']],
  ['message-queue', 'stream-group', ['mark.claimed', 'mark.saved']],
  ['rate-limit', 'fixed-window', ['mark.edge', 'mark.over', 'mark.burst']],
  ['rate-limit', 'sliding-window', ['mark.edge', 'mark.within', 'mark.burst']],
])('%s %s makes its point at both widths', async (id, variant, keys) => {
  for (const sheet of sheetsOf(await runOf(id, { variant }))) {
    const { judgement, narrator } = sheet.run
    const words = layOut(sheet, measure).labels.map(({ text }) => text)
    const shown = judgement.annotations.filter((note) => words.includes(narrator.say(note)))
    expect(shown.map(({ key }) => key)).toEqual(expect.arrayContaining(keys))
  }
})

test('the edges of the windows lie between the bursts', async () => {
  const { judgement } = await runOf('rate-limit', { params: { windowMs: 500, gapMs: 100 } })
  const edges = judgement.annotations.filter(({ key }) => key === 'mark.edge')
  expect(edges.map(({ fromUs }) => fromUs)).toEqual([500_000, 1_000_000])
})
