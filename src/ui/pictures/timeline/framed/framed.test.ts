import { describe, expect, test } from 'vitest'
import { DB_WRITE } from '../../../../scenario/runtime/database-rows.ts'
import { laneColour } from '../../../theme/lane-colour.ts'
import { overlap } from '../layers/geometry.ts'
import { figureOf } from '../testing/figures.ts'
import { runOf, runOfScript } from '../testing/runs.ts'
import { ticksBy } from './reveal.ts'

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

  test('counts commands that say the same under one label', async () => {
    const run = await runOfScript('GET n\n'.repeat(3))
    const { wordsAt } = figureOf(run)
    const answers = run.trace.all('command').filter(({ cause }) => cause >= 0)
    expect(answers.map(({ endUs }) => wordsAt(endUs).join(''))).toEqual([
      'GET n → (nil)',
      '2× GET n → (nil)',
      '3× GET n → (nil)',
    ])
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
  const { rows, wordsAt } = figureOf(run, {
    lanes: ['A', 'B', 'sentinel2', 'redis1', 'redis2', 'sentinels', 'database'],
  })
  expect(rows.list.map(({ lanes }) => lanes.map(({ name }) => name).join())).toEqual([
    'A',
    'B',
    'sentinel2',
    'redis1',
    'redis2',
    'sentinel1,sentinel3',
    'database',
  ])
  for (const note of run.judgement.annotations.filter(({ tone }) => tone !== 'plain')) {
    const knownUs = 'event' in note ? run.trace.event(note.event).endUs : note.toUs
    expect(wordsAt(knownUs - 1)).not.toContain(run.narrator.say(note))
    expect(wordsAt(run.trace.data.endUs)).toContain(run.narrator.say(note))
  }
})

test('a row has a strip for each value, which appears as it is written', async () => {
  const run = await runOf('lock-loss')
  const { layout, wordsAt } = figureOf(run, { lanes: ['A', 'B', 'database'] })
  const valuesAt = (atUs) => wordsAt(atUs).flatMap((words) => /^(?:balance = )?(\d+)$/.exec(words)?.[1] ?? [])
  const [first, second] = run.trace.facts(DB_WRITE)
  expect([first.atUs - 1, first.atUs, second.atUs].map(valuesAt)).toEqual([
    ['100'],
    ['100', '90'],
    ['100', '90', '90'],
  ])
  const strips = layout.bars.filter(({ topics }) => topics?.includes('key:balance'))
  expect(new Set(strips.map(({ colour }) => colour)).size).toBe(3)
})

test('a band is never on show without words, and ticks are round and past', async () => {
  const run = await runOf('lock-wrong-release')
  const { fromUs, toUs } = run.judgement.annotations.find(({ key }) => key === 'mark.two-holders')
  const { at, wordsAt, view } = figureOf(run, { lanes: ['B', 'C', 'redis1'], toUs: toUs - 1 })
  for (const atUs of [fromUs - 1, toUs - 1])
    expect([
      at(atUs).bars.some(({ look }) => look === 'band'),
      wordsAt(atUs).includes('two holders'),
    ]).toEqual([atUs > fromUs, atUs > fromUs])
  const ticksUs = ticksBy(view, false, fromUs)
  expect(ticksUs.length).toBeGreaterThan(1)
  expect(ticksUs.filter((atUs) => atUs > fromUs || atUs % 100_000 !== 0)).toEqual([])
})

test.each([
  ['lock-loss', 'B', 1_500_000],
  ['lock-pause', 'B', 3_500_000],
])('in %s, the repeats of %s are counted as they come', async (id, client, cursorUs) => {
  const run = await runOf(id)
  const { wordsAt } = figureOf(run, { lanes: [client, 'redis1'] })
  const countAt = (atUs) => Number(/([\d,]+)×/.exec(wordsAt(atUs).join(' '))[1])
  expect(countAt(cursorUs)).toBeLessThan(countAt(run.trace.data.endUs))
})

test('on a phone, two holders have their band and its words, and a hash names its holder', async () => {
  const run = await runOf('lock-lease-overrun', { params: { leaseMs: 3000, workMs: 4000 } }, 'zh')
  const { layout } = figureOf(run, { lanes: ['A', 'redis1', 'B'], toUs: 3_750_000, widthPx: 276 })
  const band = layout.bars.find(({ look }) => look === 'band')
  expect(layout.labels.find(({ mark }) => mark === band).text).toBe('two holders')
  const strips = layout.labels.filter(({ mark }) => mark.look === 'strip')
  expect(strips.map(({ text, colour }) => [/\{(.)\}/.exec(text)[1], colour])).toEqual(
    ['A', 'B'].map((client) => [client, laneColour(run.trace, client)]),
  )
})

test('a reply that a reset destroys ends at the reset', async () => {
  const run = await runOfScript('@lag redis1 A 6s\nA: INCR n\n@reset A\n@heal\n@sleep 2s\nA: GET n')
  const { layout, view } = figureOf(run)
  const reset = run.trace.all('fault').find(({ detail }) => detail.kind === 'reset')
  expect(layout.arrows.find(({ ending }) => ending === 'cross').x2).toBe(view.xAt(reset.atUs))
})
