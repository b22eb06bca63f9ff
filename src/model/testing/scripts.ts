import { readdirSync, readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { judge } from '../../scenario/judge.ts'
import { parseScript } from '../../scenario/script/parser/parse.ts'
import { scriptReplies } from '../../scenario/script/replies.ts'
import { scriptScenario } from '../../scenario/script/scenario.ts'
import { planOf, resolveSetup } from '../../scenario/setup.ts'
import { Trace } from '../../trace/trace.ts'
import { runOnModel } from '../run.ts'

function scriptsIn(path) {
  const folder = new URL(path, import.meta.url)
  return readdirSync(folder)
    .filter((name) => name.endsWith('.redis'))
    .map((name) => [name, readFileSync(new URL(name, folder), 'utf8')])
}

export const EXAMPLES = scriptsIn('../../../examples/')
export const OUTAGE_EXAMPLES = scriptsIn('../../../examples/outages/')
export const LIMIT_EXAMPLES = scriptsIn('../../../examples/limits/')

export function setupOf(text, faults = []) {
  const { script, problems } = parseScript(text)
  expect(problems).toEqual([])
  return resolveSetup(scriptScenario(script), { faults })
}

export async function play(text, seed = 1, faults = []) {
  const setup = setupOf(text, faults)
  const trace = new Trace((await runOnModel(planOf(setup), { seed })).trace)
  const replies = scriptReplies(trace)
  const lines = replies.map((reply) => `${reply.line} ${reply.text.replace(/\s+/g, ' ')}`)
  return { setup, trace, replies, lines, judgement: judge(setup, trace) }
}

/** Quick enough to run on real Redis too. Lines are joined by `; `. */
export const CLIENT_FAULT_SCRIPTS = {
  'a reset ends a blocked command, a transaction and a subscription, for its client alone':
    'A: BLPOP q 0; @reset a; @expect (error) IOERR*; A: MULTI; @reset A; A: EXEC; @expect (error) ERR EXEC without MULTI; A: SUBSCRIBE c; S: SUBSCRIBE c; @reset A; B: PUBLISH c hi; @expect (integer) 1',
  'what is sent to a client that is cut off waits for a heal, and a reset loses it':
    'A: BLPOP q 0; @partition A; B: RPUSH q x; @reset A; @heal; A: BLPOP q 0; @partition A; B: RPUSH q y; @heal; A: LLEN q; @expect (integer) 0',
  'a paused client reads its messages when it resumes':
    'T: SUBSCRIBE d; @pause T; B: PUBLISH d hi; B: PING; @resume T; @lag redis1 B 50ms; B: PUBLISH d again; @expect (integer) 1',
}
