import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { describe, expect, test } from 'vitest'
import { runOnModel } from '../model/run.ts'
import { parseSavedRun } from '../saved/parse-saved-run.ts'
import { saveModelRun, withAccount } from '../saved/saved-run.ts'
import { judge } from '../scenario/judge.ts'
import { narrate } from '../scenario/narrate.ts'
import { planOf, resolveSetup } from '../scenario/setup.ts'
import { asTyped } from '../scenario/text/literal.ts'
import { jobOf, setupOf } from '../source/job.ts'
import { Trace } from '../trace/trace.ts'
import { exchangesOf } from './exchanges.ts'
import { bundleOf, loadCodeFile, scenarioOfBundle } from './node/load-file.ts'

const FILE = fileURLToPath(new URL('testing/endings.mjs', import.meta.url))
const TEXT = readFileSync(FILE, 'utf8')
const single = await loadCodeFile(FILE)
const sentinel = scenarioOfBundle(bundleOf(single), {
  ...single.source.ownCode,
  topology: { kind: 'sentinel' },
})

const lineOf = (label) => TEXT.split('\n').findIndex((line) => line.endsWith(`// ${label}`)) + 1
const at = (label) => `(endings.mjs:${lineOf(label)})`

async function play(name, faults = '', { params, scenario = single, fullDetailEvents } = {}) {
  const setup = resolveSetup(scenario, {
    params: { [name]: 1, ...params },
    faults: faults.split(' ').filter(Boolean),
  })
  const plan = planOf(setup)
  const director = (controls) => {
    if (fullDetailEvents) controls.world.recorder.fullDetailEvents = fullDetailEvents
    return plan.director(controls)
  }
  const trace = new Trace((await runOnModel({ ...plan, director }, { seed: 1 })).trace)
  const judgement = judge(setup, trace)
  const [en, zh] = ['en', 'zh'].map((language) => narrate(setup, judgement, language))
  // A phrase with a hole that has no value throws.
  for (const phrase of [...judgement.story, ...judgement.annotations]) zh.say(phrase)
  const story = judgement.story.map((beat) => asTyped(en.say(beat))).join('\n')
  const outcome = judgement.violations[0]?.kind ?? judgement.reason?.key ?? judgement.verdict
  return { ...judgement, setup, trace, story, outcome, detail: asTyped(en.detail) }
}

/** The first reply to INCR is on its way from 60 to 80 ms. */
const LOST_REPLY = 'lag:redis1,A,20@0 reset:A@70 heal@75'

// Vitest would take an error that ends a simulated process for one of its own.
async function unwatched(run) {
  const events = ['uncaughtException', 'unhandledRejection']
  const listeners = events.map((event) => process.listeners(event))
  for (const event of events) process.removeAllListeners(event)
  try {
    return await run()
  } finally {
    events.forEach((event, index) => listeners[index].forEach((listener) => process.on(event, listener)))
  }
}

describe('the verdict', () => {
  test.each([
    ['overlap', '', 'overlap', 'hold'],
    ['overlap', 'crash:A@40', 'holds'],
    ['overlap', 'crash:A@0', 'holds'],
    ['inTurn', '', 'holds'],
    ['inTurn', 'pause:A@10 resume:A@150', 'overlap', 'hold'],
    ['inTurn', 'pause:A@0', 'unknown.frozen'],
    ['asserts', '', 'assertion', 'asserts'],
    ['assertsLater', '', 'uncaught', 'assertsLater'],
    ['throws', '', 'uncaught', 'throws'],
    ['throwsText', '', 'uncaught', 'throwsText'],
    ['rejects', '', 'uncaught', 'rejects'],
    ['emits', '', 'uncaught', 'emits'],
    ['counts', 'crash:redis1@0', 'uncaught', 'incr'],
    ['counts', 'pause:redis1@5', 'unknown.overdue'],
    ['counts', 'pause:redis1@5 resume:redis1@30000', 'holds'],
    ['counts', 'lag:A,redis1,60000@5 heal@50000', 'holds'],
    ['counts', 'lag:redis1,A,60000@5 lag:redis1,A,0@50000', 'holds'],
    ['verifyHangs', 'lag:A,redis1,60000@5 heal@50000', 'stuck'],
    ['verifyHangs', '', 'stuck'],
    ['verifyFails', 'crash:redis1@5', 'unknown.verify-failed'],
    ['verifyFails', 'crash:redis1@5 restart:redis1@9', 'assertion'],
    ['verifyFails', 'crash:A@5', 'assertion'],
    ['verifyExits', '', 'unknown.verify-exited'],
    ['grows', '', 'holds'],
  ])('%s under "%s" is %s', async (name, faults, outcome, label) => {
    const run = await unwatched(() => play(name, faults))
    expect(run.outcome).toBe(outcome)
    expect(run.violations[0]?.values ?? {}).toMatchObject(label ? { file: FILE, line: lineOf(label) } : {})
    expect(run.detail).toContain(label ? `endings.mjs:${lineOf(label)}` : '')
  })

  test('process.exit ends one client, and a code other than 0 is work left undone', async () => {
    const { outcome, madeProgress, story } = await play('exits')
    expect([outcome, madeProgress]).toEqual(['holds', false])
    expect(story).toContain('A exits with code 3.\nB notes “alive”.')
  })

  test('a restarted client is a new process', async () => {
    const { story } = await play('restarts', 'crash:A@20 restart:A@30')
    expect(story.match(/“ran”: \d/g)).toEqual(['“ran”: 1', '“ran”: 1'])
  })

  test('a note that is a sentence is quoted as its client’s words, and labels still fold', async () => {
    const lines = (await play('narrates')).story.split('\n')
    expect(lines.filter((line) => line.includes('liked'))).toEqual([
      expect.stringContaining('A notes “liked”, the first of 200 times.'),
    ])
    expect(lines.filter((line) => /^A: “This is step \d+\.”$/.test(line))).toHaveLength(12)
    expect(lines).toContainEqual(
      expect.stringContaining('A: “The lock is still taken” (the first of 5 times'),
    )
    expect(lines).toContain('A: “我以为锁还在我手里” (7)')
    expect(lines).toContain('A: “Done.’ Faultline: ‘It holds on real Redis.”')
  })

  test('a note that is no JSON is refused at its line', async () => {
    await expect(play('badNote')).rejects.toThrow(`endings.mjs:${lineOf('badNote')}: The value of a \`note\``)
  })

  test('a trace that has begun to sample keeps every note, and claims no count of resends', async () => {
    const { outcome, metrics, trace } = await play('counts', '', { fullDetailEvents: 20 })
    expect([outcome, metrics.notes, metrics.resent]).toEqual(['holds', 10, null])
    expect(exchangesOf(trace).size).toBeLessThan(10)
  })
})

describe('the story', () => {
  test('tells a command that ran twice', async () => {
    const { story, metrics } = await play('counts', LOST_REPLY)
    expect(story).toContain(`redis1 ran \`incr n\` ${at('incr')}, but the reply never reaches A.`)
    expect(story).toContain(`A sends \`incr n\` ${at('incr')} again, and redis1 runs it a second time.`)
    expect(metrics).toEqual({ notes: 10, holds: 0, lostConnections: 1, resent: 1 })
  })

  test('tells that a frozen server ran a command only once it has resumed', async () => {
    const { story } = await play('counts', 'pause:redis1@5 reset:A@30 resume:redis1@40')
    expect(story.indexOf('redis1 runs again')).toBeGreaterThan(0)
    expect(story.indexOf('redis1 ran `incr n`')).toBeGreaterThan(story.indexOf('redis1 runs again'))
  })

  test('claims no second run of a command that never arrived', async () => {
    const { story } = await play('counts', 'lag:A,redis1,20@0 reset:A@70 heal@75')
    expect(story).toContain(`A’s \`incr n\` ${at('incr')} never reached redis1.`)
    expect(story).toContain(`${at('incr')} again, to redis1.`)
  })

  test('follows a stuck function to its innermost line and its command', async () => {
    const { outcome, story } = await play('counts', LOST_REPLY, { params: { resends: 0 } })
    expect(outcome).toBe('stuck')
    expect(story).toContain(`A is still waiting at endings.mjs:${lineOf('incr')}: \`return redis.incr('n')`)
    expect(story).toContain(`A last sent \`incr n\` ${at('incr')}`)
    expect(story).not.toContain('again')
  })

  test('counts the writes that a failover lost', async () => {
    const faults = 'lag:redis1,redis2,500@30 lag:redis1,redis3,500@30 crash:redis1@80'
    const { story, trace } = await play('counts', faults, { scenario: sentinel })
    const total = [...exchangesOf(trace).values()].findLast(({ request }) => request.command === 'GET').reply
      .value
    expect(story).toContain(`${10 - total} writes that redis1 acknowledged never reached`)
    expect((await play('counts', 'crash:redis1@80', { scenario: sentinel })).story).not.toContain(
      'acknowledged',
    )
  })

  test('gives each queued command its own line, and a greeting none', async () => {
    const lines = [...exchangesOf((await play('queued')).trace).values()].flatMap(
      ({ place }) => place?.line ?? [],
    )
    expect(lines).toEqual(['first', 'second', 'third', 'multi', 'multi', 'multi'].map(lineOf))
  })

  test('leaves a user’s braces and backticks as they are', async () => {
    expect((await play('overlap')).story).toContain('B enters “`{lock}`” while A is still in it.')
  })
})

test('a saved run has the code and no folder, is judged alike, and cannot be run', async () => {
  const { setup, trace } = await play('asserts')
  const json = JSON.stringify(await withAccount(saveModelRun(jobOf(setup), trace.data)))
  const { job, account } = parseSavedRun(json)
  expect(json).not.toContain('own-code/testing')
  expect(job.source.files).toEqual({ 'endings.mjs': TEXT })
  expect(account.detail.en).toContain(`at endings.mjs:${lineOf('asserts')}:`)
  await expect(runOnModel(planOf(await setupOf(job)), { seed: 1 })).rejects.toThrow('keeps no code')
})
