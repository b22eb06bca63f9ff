import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { Trace } from '../../../trace/trace.ts'
import { judgeSaved } from '../../runs/judge-saved.ts'
import { haveSameEvents } from './same-run.ts'

const fixture = (name) => readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), 'utf8')

// These files stand for what users have stored. If one fails, mend the code, and never make the file again.
test.each([
  ['scenario.model', 'violated', undefined],
  ['scenario.real', 'violated', 'Redis'],
  ['script.model', 'holds', undefined],
  ['script.real', 'holds', 'Redis'],
])('%s of version 1 opens whole', async (name, verdict, server) => {
  const { trace, judgement, real } = await judgeSaved(fixture(name))
  const opened = new Trace(trace)
  const texts = Array.from({ length: opened.length }, (_, id) => opened.textOf(id))
  expect(texts).toEqual(JSON.parse(fixture(name)).trace.events.text)
  expect([judgement.verdict, real?.real.server.name]).toEqual([verdict, server])
})

test('moved lines of source leave a run the same, and a changed command does not', async () => {
  const json = fixture('scenario.model')
  const edits = [json, json.replaceAll('.ts:', '.ts:1'), json.replace('SET lock', 'SET look')]
  const [stored, moved, changed] = await Promise.all(
    edits.map(async (each) => new Trace((await judgeSaved(each)).trace)),
  )
  expect(moved.data.text).not.toBe(stored.data.text)
  expect([haveSameEvents(stored, moved), haveSameEvents(stored, changed)]).toEqual([true, false])
})

test('load charts are not drawn from millions of buckets', async () => {
  const saved = JSON.parse(fixture('scenario.model'))
  saved.job = { ...saved.job, source: { scenarioId: 'avalanche' }, variant: 'same-ttl', params: {} }
  saved.trace.bucketUs = 1
  await expect(judgeSaved(JSON.stringify(saved))).rejects.toThrow('"buckets" may be at most 200,000')
})
