import { describe, expect, test } from 'vitest'
import { loadScenario, SCENARIO_IDS } from '../../../../catalogue/index.ts'
import { isOfProcesses } from '../../../run-view.ts'
import { overlayOf } from '../../own-code/overlay.ts'
import { en as ownEn } from '../../own-code/text.en.ts'
import { overlap } from '../layers/geometry.ts'
import { frameScene } from '../scene/frame.ts'
import { sceneOf } from '../scene/scene.ts'
import { measure, runOf, runOfScript } from '../testing/runs.ts'
import { en } from '../text.en.ts'
import { timelinePacing } from '../timeline.tsx'
import { layOutFrame } from './frame-layout.ts'
import { reveal } from './reveal.ts'
import { settledUs } from './settled.ts'

function figureOf(run, { widthPx = 628, ...chosen } = {}) {
  const framing = { fromUs: 0, toUs: run.trace.data.endUs, hidesFuture: true, ...chosen }
  const overlay = isOfProcesses(run) ? overlayOf(run, ownEn) : undefined
  const whole = overlay?.scene ?? sceneOf(run)
  const scene = frameScene(run, whole, framing)
  const { sheet, layout } = layOutFrame({ run, scene, text: en, overlay, widthPx }, measure)
  const at = (cursorUs) => reveal(layout, sheet.view, cursorUs)
  const wordsAt = (cursorUs) => at(cursorUs).labels.map(({ text }) => text)
  return { ...sheet, layout, at, wordsAt, pacing: timelinePacing(run, framing, whole) }
}

const kinds = await Promise.all(SCENARIO_IDS.map(async (id) => (await loadScenario(id)).picture.kind))

test.each(SCENARIO_IDS.filter((_, index) => kinds[index] === 'timeline'))(
  'a figure of %s keeps to its lanes, its stretch and the past',
  async (id) => {
    const run = await runOf(id)
    const { lanes: all, endUs } = run.trace.data
    const [firstViolation] = run.judgement.violations
    const without = (kind) => all.filter((lane) => lane !== all.findLast((each) => each.kind === kind))
    for (const [shown, fromUs] of [
      [without('client'), 0],
      [without('redis').toReversed(), Math.round(endUs / 3)],
    ]) {
      const lanes = shown.map(({ name }) => name)
      const { layout, rows, view, at, pacing } = figureOf(run, { lanes, fromUs })
      expect(rows.list.map((row) => row.lanes[0].name)).toEqual(lanes)
      // A mark on a hidden lane would have no height.
      const heights = [...layout.glyphs.map(({ y }) => y), ...layout.bars.map(({ top }) => top)]
      expect(heights.filter((y) => !(y >= 0 && y <= rows.heightPx))).toEqual([])
      const flaws = []
      JSON.stringify(layout, (key, value) => {
        if (Number.isNaN(value) || (typeof value === 'string' && /NaN|Infinity/.test(value))) flaws.push(key)
        return value
      })
      expect(flaws).toEqual([])
      expect(lanes).toEqual(
        expect.arrayContaining(layout.arrows.flatMap(({ message }) => [message.lane, message.peer])),
      )

      const stopsUs = [...pacing.stopsUs]
      expect([stopsUs[0], stopsUs.at(-1)]).toEqual([fromUs, endUs])
      expect([fromUs, endUs].map(pacing.shareAt)).toEqual([0, 1])
      const early = stopsUs.flatMap((stopUs) => {
        const cursorUs = Math.max(fromUs, stopUs - 1)
        const { arrows, bars, glyphs, labels } = at(cursorUs)
        const isPastCursor = (x) => x > view.xAt(cursorUs) + 1e-6
        const isRed = (mark) => (mark.tone ?? mark).colour === 'var(--violation)'
        return [
          ...arrows.filter(({ message, x2 }) => message.atUs > cursorUs || isPastCursor(x2)),
          ...arrows.filter(
            ({ message, ending, tip }) => message.endUs > cursorUs && (ending === 'cross' || tip),
          ),
          ...bars.filter(({ right }) => isPastCursor(right)),
          ...glyphs.filter(({ x }) => isPastCursor(x)),
          ...labels.filter(({ mark }) => isPastCursor(mark.left ?? mark.x1)),
          ...[...arrows, ...bars, ...glyphs, ...labels].filter(
            (mark) => isRed(mark) && cursorUs < firstViolation?.atUs,
          ),
        ]
      })
      expect(early).toEqual([])
    }
  },
)

describe('a script', () => {
  const SCRIPT = 'A: SETNX lock A\nB: SETNX lock B\nA: DEL lock'

  test('shows a command once it has left, and its reply once that has arrived', async () => {
    const run = await runOfScript(SCRIPT)
    const [request, answer] = run.trace.all('command')
    const { wordsAt, layout, rows } = figureOf(run, { lanes: ['A', 'redis1'] })
    expect(wordsAt(request.atUs)).toEqual([])
    expect(wordsAt(request.atUs + 1)).toEqual(['SETNX lock A'])
    expect(wordsAt(answer.endUs - 1)).toEqual(['SETNX lock A', 'lock = A'])
    expect(wordsAt(answer.endUs)).toEqual(['SETNX lock A → 1', 'lock = A'])
    expect(layout.arrows.map(({ topics }) => topics.at(-1))).toEqual(
      ['SETNX', 'SETNX', 'DEL', 'DEL'].map((command) => `message:A:${command}`),
    )
    expect(layout.labels.at(-1).topics).toEqual(['key:lock'])
    expect(rows.heightPx).toBeLessThan(150)
    expect(settledUs(run, request.endUs)).toBe(answer.endUs)
    expect(settledUs(run, answer.endUs)).toBe(answer.endUs)
  })

  test('has a whole label for every command on a phone', async () => {
    const run = await runOfScript(
      `${'INCR n\n'.repeat(5)}SET lock token NX PX 3000\n@sleep 1s\nPTTL nothing\nGET n`,
    )
    const flags = figureOf(run, { widthPx: 268 }).layout.labels.filter(({ pole }) => pole)
    expect(flags.map(({ text }) => text)).toEqual([
      ...[1, 2, 3, 4, 5].map((count) => `INCR n → ${count}`),
      'SET lock token NX PX 3000 → OK',
      'PTTL nothing → -2',
      'GET n → "5"',
    ])
    expect(flags.filter((flag) => flags.some((other) => other !== flag && overlap(flag, other)))).toEqual([])
    expect(flags.filter(({ left, right, top }) => left < 0 || right > 268 || top < 0)).toEqual([])
  })

  test('does not tell how long a client will wait', async () => {
    const run = await runOfScript('A: BLPOP jobs 0\n@sleep 2s\nB: RPUSH jobs one')
    const { wordsAt } = figureOf(run)
    expect(wordsAt(1_000_000)).toEqual(['BLPOP jobs 0', 'waits'])
    expect(wordsAt(run.trace.data.endUs).join()).toMatch(/waits 2/)
  })
})

test('the words of a lost lock wait for what they say, and the Sentinels go by their names', async () => {
  const run = await runOf('lock-loss')
  const { rows, wordsAt } = figureOf(run, { lanes: ['A', 'B', 'sentinel2', 'redis1', 'redis2', 'sentinels'] })
  expect(rows.list.map(({ lanes }) => lanes.map(({ name }) => name).join())).toEqual([
    'A',
    'B',
    'sentinel2',
    'redis1',
    'redis2',
    'sentinel1,sentinel3',
  ])
  console.log(run.judgement.annotations, figureOf(run).wordsAt(1e9))
  for (const note of run.judgement.annotations.filter(({ tone }) => tone !== 'plain')) {
    const knownUs = 'event' in note ? run.trace.event(note.event).endUs : note.toUs
    expect(wordsAt(knownUs - 1)).not.toContain(run.narrator.say(note))
    expect(wordsAt(run.trace.data.endUs)).toContain(run.narrator.say(note))
  }
  const triesAt = (cursorUs) => Number.parseInt(wordsAt(cursorUs).find((words) => words.includes('×')))
  expect(triesAt(1_500_000)).toBeLessThan(triesAt(run.trace.data.endUs))
})
