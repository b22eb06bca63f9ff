import { sum } from 'd3-array'
import { expect, test } from 'vitest'
import { render } from 'vitest-browser-react'
import { BLOOM_FILLED } from '../../../catalogue/headline/bloom-false-positive/scenario.ts'
import { runOnModel } from '../../../model/run.ts'
import { BLOOM_PROBED } from '../../../scenario/checkers/filter-answers.ts'
import { planOf, resolveSetup } from '../../../scenario/setup.ts'
import { scenarioOf } from '../../../source/job.ts'
import { Trace } from '../../../trace/trace.ts'
import '../../theme/theme.css'
import { loadPicture } from '../index.ts'
import { sampleEvenly } from './framed.ts'
import { viewOf } from './testing/runs.ts'

async function scriptViewOf(script) {
  const setup = resolveSetup(await scenarioOf({ script }), {})
  return { setup, trace: new Trace((await runOnModel(planOf(setup), { seed: 1 })).trace) }
}

/** A figure as narrow as a phone's, with its future hidden. */
async function figureOf(kind, run, cut) {
  const framing = { fromUs: 0, toUs: run.trace.data.endUs, hidesFuture: true, ...cut }
  const { Picture, pacingOf } = await loadPicture(kind)
  const at = (cursorUs) => (
    <div style={{ width: 310 }}>
      <Picture run={run} cursorUs={cursorUs} framing={framing} onSeek={() => {}} />
    </div>
  )
  const { container, rerender } = await render(at(framing.fromUs))
  await expect.poll(() => container.querySelector('[data-about]')).not.toBeNull()
  const all = (selector) => [...container.querySelectorAll(selector)]
  const { stopsUs, shareAt, usAt } = pacingOf(run, framing)
  expect([stopsUs[0], stopsUs.at(-1)]).toEqual([framing.fromUs, framing.toUs])
  expect([shareAt(framing.fromUs), shareAt(framing.toUs), usAt(1)]).toEqual([0, 1, framing.toUs])
  const heightsPx = new Set()
  for (const atUs of [framing.fromUs, ...sampleEvenly(stopsUs, 6), framing.toUs]) {
    await rerender(at(atUs))
    heightsPx.add(container.offsetHeight)
  }
  expect(heightsPx.size).toBe(1)
  return {
    stopsUs,
    all,
    parts: all('[data-about^="part:"]').map((part) => part.dataset.about.slice('part:'.length)),
    async wordsAt(atUs) {
      await rerender(at(atUs))
      return container.innerText
    },
  }
}

test('before the cliff, no word, curve or axis of the load tells of it', async () => {
  const run = await viewOf('avalanche', 'same-ttl', {
    keys: 200,
    ttlMs: 1000,
    durationMs: 2500,
    dbQueryMs: 900,
  })
  const figure = await figureOf('load', run, { parts: ['answers', 'database'], fromUs: 500_000 })
  expect(figure.parts).toEqual(['answers', 'database'])
  const ending = /failed|timed out|\dK/g
  expect(new Set((await figure.wordsAt(run.trace.data.endUs)).match(ending)).size).toBe(3)
  const { failed, dbQueries } = run.trace.data.sums.counts
  const [failures, queries] = [failed, dbQueries].map((counts) => sum(counts.slice(5)))
  expect(await figure.wordsAt(run.trace.data.endUs)).toMatch(
    new RegExp(`failed ${failures.toLocaleString('en')}\\s.*queries ${queries.toLocaleString('en')}\\s`, 's'),
  )
  expect(await figure.wordsAt(900_000)).not.toMatch(ending)
  const cursorPx = figure.all('.load-cursor')[0].x1.baseVal.value
  const reachesPx = figure.all('.load-row path').map((path) => path.getBBox().x + path.getBBox().width)
  expect(Math.max(...reachesPx)).toBeCloseTo(cursorPx, 0)
})

test('a small filter shows a question’s bits one stop before its answer', async () => {
  const run = await viewOf('bloom-false-positive', 'overfilled', {
    bits: 16,
    hashes: 2,
    items: 4,
    probes: 12,
  })
  const figure = await figureOf('bloom', run, { parts: ['mistakes', 'sentence', 'filter'] })
  const { atUs, detail } = run.trace.facts(BLOOM_PROBED).find((probe) => probe.detail.saidYes)
  const stop = figure.stopsUs.indexOf(atUs)
  expect(await figure.wordsAt(figure.stopsUs[stop - 2])).not.toContain(detail.item)
  const asking = await figure.wordsAt(figure.stopsUs[stop - 1])
  expect(asking).toContain(`is ${detail.item} here?`)
  expect(asking).toContain('No false positive so far')
  expect(asking).not.toContain('yes')
  expect(new Set(figure.all('.bloom-cell[data-mark]').map((cell) => cell.dataset.about))).toEqual(
    new Set(detail.bits.map((bit) => `bit:${bit}`)),
  )
  expect(await figure.wordsAt(atUs)).toContain('yes ✕ wrong')
  expect(await figure.wordsAt(run.trace.facts(BLOOM_FILLED)[0].atUs)).toContain('4 items added')
  expect(figure.all('.bloom-cell[data-mark]')).toEqual([])
})

test('any script is a listing beside the named node’s data, with no reply ahead of its time', async () => {
  const run = await scriptViewOf(
    [
      '@topology replicas 1',
      '# a cart',
      'HSET cart apple 2',
      '@expect (integer) 1',
      '@say Hello',
      'STRLEN nothing',
      'RPUSH queue a b c',
    ].join('\n'),
  )
  const figure = await figureOf('recipe', run, { lanes: ['redis1'] })
  const words = await figure.wordsAt(figure.stopsUs[1])
  expect(words).toMatch(/\(integer\) 1.*RPUSH queue.*hash of 1/s)
  expect(words).not.toMatch(/@|#|\(integer\) [03]|list of|redis2/)
  expect(figure.all('samp').map((reply) => reply.offsetHeight > 0)).toEqual([true, false, false])
  expect(
    figure.all('[data-about~="message:HSET"], [data-about="key:cart"], [data-about="lane:redis1"]'),
  ).toHaveLength(3)
  expect(await figure.wordsAt(run.trace.data.endUs)).toMatch(/\(integer\) 3.*list of 3/s)
})

test('the sweep’s curve and the scan wait for the cursor', async () => {
  const sweeping = await viewOf('expiry', 'lazy-and-periodic', { keys: 12, longLivedKeys: 4, withinMs: 500 })
  const expiry = await figureOf('expiry', sweeping, { parts: ['pass', 'freed'] })
  expect(expiry.parts).toEqual(['pass', 'freed'])
  expect(expiry.all('.expiry-freed')[0].getBBox().height).toBeGreaterThan(0)
  await expiry.wordsAt(1_900_000)
  expect(expiry.all('.expiry-freed')[0].getBBox().height).toBe(0)

  const scanning = await viewOf('eviction', 'allkeys-lru', {
    durationMs: 2000,
    requestsPerSecond: 50,
    scanKeys: 50,
  })
  const eviction = await figureOf('eviction', scanning, { parts: ['hits'] })
  expect(eviction.parts).toEqual(['hits'])
  expect(await eviction.wordsAt(scanning.trace.data.endUs)).toContain('scan')
  expect(await eviction.wordsAt(500_000)).not.toContain('scan')
})
