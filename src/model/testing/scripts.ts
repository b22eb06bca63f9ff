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
