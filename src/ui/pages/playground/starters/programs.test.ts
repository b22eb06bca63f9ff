import { expect, test } from 'vitest'
import { SCENARIO_IDS } from '../../../../catalogue/index.ts'
import { runOnModel } from '../../../../model/run.ts'
import { loadProgram } from '../../../../own-code/portable/program.ts'
import { judge } from '../../../../scenario/judge.ts'
import { narrate } from '../../../../scenario/narrate.ts'
import { planOf, resolveSetup } from '../../../../scenario/setup.ts'
import { Trace } from '../../../../trace/trace.ts'
import { LEADS_TO_STARTER } from './leads.ts'
import { PROGRAM_STARTER_IDS, programStarterIn } from './programs.ts'

/** What the search finds, how the failure reads, and the edits that the starter's comments hint at. */
const LESSONS = {
  lock: {
    faults: ['crash:redis1@1000', 'restart:redis1@1010'],
    failure: /B entered “invoice” .* while A was still in it/,
    fix: [["appendonly: 'no'", "appendonly: 'yes', appendfsync: 'always'"]],
  },
  counter: {
    faults: ['reset:A@2'],
    failure: /says 7, but 6 likes/,
    fix: [
      ["incr('likes')", "sadd('likes', context.me + i)"],
      ["get('likes')", "scard('likes')"],
    ],
  },
  'cache-aside': {
    faults: ['partition:reader@1.6', 'heal@101.6'],
    failure: /still says 10, but the price is 12/,
    fix: [["'price', price)", "'price', price, 'PX', context.params.staleMs)"]],
  },
  'rate-limiter': {
    faults: ['partition:A@0', 'heal@500'],
    failure: /limit is 3, but 5 requests/,
    fix: [['insuranceLimiter: new RateLimiterMemory(rule),', '']],
  },
  queue: {
    faults: ['crash:worker@100', 'restart:worker@200'],
    failure: /Job 1 is lost/,
    fix: [
      ["blpop('jobs', 1)", "blmove('jobs', 'working', 'LEFT', 'RIGHT', 1)"],
      ['popped[1]', 'popped'],
    ],
  },
}

async function play(text, faults = []) {
  const setup = resolveSetup(await loadProgram(text), { faults })
  const judgement = judge(setup, new Trace((await runOnModel(planOf(setup), { seed: setup.seed })).trace))
  return { ...judgement, detail: narrate(setup, judgement, 'en').detail }
}

test.each(PROGRAM_STARTER_IDS)(
  '%s holds, breaks as it says, and its hint mends that',
  { timeout: 30_000 },
  async (id) => {
    const { faults, failure, fix } = LESSONS[id]
    const { text } = programStarterIn(id, 'en')
    const fixed = fix.reduce((code, [before, after]) => code.replace(before, after), text)
    expect((await play(programStarterIn(id, 'zh').text)).verdict).toBe('holds')
    expect((await play(text, faults)).detail).toMatch(failure)
    expect((await play(fixed, faults)).verdict).toBe('holds')
  },
)

test.each(PROGRAM_STARTER_IDS)('in Chinese, %s differs in every sentence and in no code', (id) => {
  const sentence = /(?<=\/\/ ).*|(?<=title: ').*(?=')|(?<=['`])[^'`\n]*[.。](?=['`])/g
  const [english, chinese] = ['en', 'zh'].map((language) => programStarterIn(id, language).text)
  expect(chinese.replace(sentence, '')).toBe(english.replace(sentence, ''))
  expect(chinese.match(sentence).filter((each) => !/\p{sc=Han}/u.test(each))).toEqual([])
})

test('only scenarios of the catalogue lead to a starter', () => {
  expect(SCENARIO_IDS).toEqual(expect.arrayContaining(Object.values(LEADS_TO_STARTER).flat()))
})
