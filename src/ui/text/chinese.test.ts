import { expect, test } from 'vitest'
import { loadScenario, SCENARIO_IDS } from '../../catalogue/index.ts'
import { narrate, namerOf } from '../../scenario/narrate.ts'
import { NO_EVENT } from '../../trace/events.ts'
import { gistOfCommand } from '../../trace/gist.ts'
import { gistOfTalk, TALK } from '../../trace/talk.ts'
import { describe } from '../panels/access/events/describe.ts'
import { rowsOf } from '../panels/access/events/rows.ts'
import { describeOwn } from '../pictures/own-code/describe.ts'
import { messageWords } from '../pictures/timeline/scene/message-words.ts'
import { runOf } from '../pictures/timeline/testing/runs.ts'
import { zh } from '../pictures/timeline/text.zh.ts'

/** Loads are cut down: only their kinds of message matter here. */
const MOST = {
  requestsPerSecond: 50,
  attacksPerSecond: 50,
  keys: 200,
  requests: 1000,
  items: 400,
  visitors: 100,
}
/** Redis's own words, and the names of servers and accounts. */
const CODE = /\b(redis|sentinel|lock|member)\d\b|is-master-down-by-addr|hello|binlog|\b(id|ann|bob|cat)\b/g
const englishIn = (words) => words.replace(CODE, '').match(/[a-z]{2,}/g) ?? []

function englishOf(run) {
  const { trace, judgement, narrator } = run
  const ids = trace.data.lanes
    .filter(({ kind, name }) => ['client', 'database'].includes(kind) && name.length > 2)
    .map(({ name }) => name)
  const sentences = [
    narrator.title,
    narrator.detail,
    ...[...judgement.story, ...judgement.annotations].map(narrator.say),
  ]
  const talk = [
    ...trace.all('query'),
    ...trace.all('control').filter(({ reply }) => reply === ''),
    ...trace.all('heartbeat').filter(({ reply, cause }) => reply === '' && cause === NO_EVENT),
    ...trace.all('replication').filter(({ lane }) => !lane.startsWith('redis')),
  ].filter(({ command }) => !['REPLCONF', 'PSYNC', 'PING', 'PUBLISH', 'RESTORE-ASKING'].includes(command))
  const rows = rowsOf(run, false)
  const reports = Array.from({ length: rows.length }, (_, index) => rows.at(index))
    .filter(({ isEvidence }) => isEvidence)
    .map(
      ({ id }) =>
        describeOwn(trace, trace.event(id), 'zh') ?? describe(trace.event(id), 'zh', narrator.nameOf),
    )
    .filter(({ words }) => words === '报告')
    .flatMap(({ code }) => [code.split(' ')[0], ...(code.match(/(?<= )\S+?(?==)/g) ?? [])])
  return [
    ...[...ids.map(narrator.nameOf), ...reports].flatMap(englishIn),
    ...sentences.filter((said) => englishIn(said.replace(/`.*?`/g, '')).some((word) => ids.includes(word))),
    ...talk.flatMap((message) => englishIn(messageWords(message, zh).replace(message.key, ''))),
  ]
}

test.each(SCENARIO_IDS)('%s has no English in its lanes, talk, facts or sentences', async (id) => {
  const { variants, params: specs } = await loadScenario(id)
  const params = Object.fromEntries(
    Object.entries(MOST).filter(([name, most]) => specs[name]?.default > most && specs[name].min <= most),
  )
  const english = new Set()
  for (const variant of Object.keys(variants))
    for (const word of englishOf(await runOf(id, { variant, params }, 'zh'))) english.add(word)
  expect([...english]).toEqual([])
})

test('each Chinese wording of talk has the holes of the English', () => {
  const holesOf = (template) => new Set(template.match(/(?<=\{)\w+/g))
  for (const [form, template] of Object.entries(TALK))
    expect(holesOf(zh.talk[form])).toEqual(holesOf(template))
})

test('talk is worded from its data, unless an older file has less data than text', () => {
  const write = gistOfTalk('WRITE', [90, 2], 'balance')
  expect(messageWords(write, zh)).toBe('写入 balance 90（令牌 2）')
  expect(messageWords({ ...write, value: '90' }, zh)).toBe('write balance 90 (token 2)')
  expect(messageWords(gistOfTalk('UPDATE', ['sell one if stock = 12'], 'stock'), zh)).toContain('库存 = 12')
  expect(messageWords(gistOfCommand(['token']), zh)).toBe('token')
})

test('a fault keeps its id and is told by name, and a script’s clients keep theirs', async () => {
  const { setup, judgement } = await runOf('key-collision', { faults: ['crash:shop@1'] })
  expect(judgement.story.map(narrate(setup, judgement, 'zh').say)).toContain('商城崩溃。')
  expect(namerOf({ source: { script: '' } }, 'zh')('shop')).toBe('shop')
})
