import { readdirSync, readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { judge } from '../../scenario/judge.ts'
import { parseScript } from '../../scenario/script/parse.ts'
import { scriptReplies } from '../../scenario/script/replies.ts'
import { scriptScenario } from '../../scenario/script/scenario.ts'
import { planOf, resolveSetup } from '../../scenario/setup.ts'
import { Trace } from '../../trace/trace.ts'
import { runOnModel } from '../run.ts'

const FOLDER = new URL('../../../examples/', import.meta.url)

export const EXAMPLES = readdirSync(FOLDER).map((name) => [name, readFileSync(new URL(name, FOLDER), 'utf8')])

export function setupOf(text) {
  const { script, problems } = parseScript(text)
  expect(problems).toEqual([])
  return resolveSetup(scriptScenario(script))
}

export async function play(text, seed = 1) {
  const setup = setupOf(text)
  const trace = new Trace((await runOnModel(planOf(setup), { seed })).trace)
  const replies = scriptReplies(trace)
  const lines = replies.map((reply) => `${reply.line} ${reply.text.replace(/\s+/g, ' ')}`)
  return { setup, trace, replies, lines, judgement: judge(setup, trace) }
}
