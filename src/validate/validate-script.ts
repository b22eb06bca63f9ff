import { runOnModel } from '../model/run.ts'
import { LUA_DENIED } from '../resp/limits.ts'
import { judge } from '../scenario/judge.ts'
import { narrate } from '../scenario/narrate.ts'
import { needsLua } from '../scenario/script/commands.ts'
import { LIMITS } from '../scenario/script/limits.ts'
import { HALT, isPastLimit, repliesAsTheyCame, scriptFacts } from '../scenario/script/replies.ts'
import type { Script } from '../scenario/script/script.ts'
import { planOf, type Setup } from '../scenario/setup.ts'
import { cause } from '../scenario/text/cause.ts'
import { inEachLanguage, type Wording } from '../scenario/text/wording.ts'
import { Trace } from '../trace/trace.ts'
import type { RealRunner } from './validate.ts'

const MODEL_REFUSAL = /(?:\(error\) |ERR ).{0,300}not modelled by Faultline.{0,100}/
const LUA_OUT_OF_MEMORY = /Error running script \w+, not enough memory/
// Real Redis may be slower than the model, but not without end.
const LONGEST_REAL_MS = 2 * LIMITS.realMs

function findReply(trace: Trace, pattern: RegExp, hint: string): { line: number; text: string } | undefined {
  for (const { line, text } of repliesAsTheyCame(trace)) {
    const found = text.includes(hint) ? pattern.exec(text) : null
    if (found) return { line, text: found[0] }
  }
  return undefined
}

/** The model goes first, so that what passes its limits never reaches a real server. */
async function rehearse(setup: Setup): Promise<Wording | undefined> {
  const options = { seed: setup.seed, startUnixMs: Date.now() }
  const trace = new Trace((await runOnModel(planOf(setup), options)).trace)
  const refused = findReply(trace, MODEL_REFUSAL, 'Faultline')
  if (refused) return cause('model-refuses', { line: String(refused.line), reply: refused.text })
  const halt = scriptFacts(trace, HALT)[0]?.cause
  if (isPastLimit(halt)) {
    const judgement = judge(setup, trace)
    const { values } = judgement.violations.at(-1)!
    return inEachLanguage((language) =>
      narrate(setup, judgement, language).say({ key: `${halt}.detail`, values }),
    )
  }
  const ms = trace.data.endUs / 1000
  if (ms <= LIMITS.realMs) return undefined
  return cause('script-too-long', { tookMs: ms, limitMs: LIMITS.realMs })
}

function cutShort({ steps }: Script, trace: Trace): Wording | undefined {
  const forbidden = findReply(trace, LUA_DENIED, 'script')
  if (forbidden) return cause('lua-forbidden', { line: String(forbidden.line) })
  const greedy = findReply(trace, LUA_OUT_OF_MEMORY, 'memory')
  if (greedy) return cause('lua-memory', { line: String(greedy.line) })
  if (trace.data.endUs >= LONGEST_REAL_MS * 1000) return cause('real-too-long', { limitMs: LONGEST_REAL_MS })
  const halt = scriptFacts(trace, HALT)[0]
  if (halt?.cause !== 'silent') return undefined
  if (!steps.some((step) => step.kind === 'command' && step.line <= halt.line && needsLua(step.command)))
    return undefined
  return cause('real-silent', { line: String(halt.line), limitMs: LIMITS.silenceMs })
}

/** Wraps a runner so that what a script may not do on real Redis is a refusal by name, and no disagreement. */
export function scriptRunner(setup: Setup, runOnReal: RealRunner): RealRunner {
  return async (plan, options) => {
    if (!plan.script) return runOnReal(plan, options)
    const before = await rehearse(setup)
    if (before !== undefined) return { status: 'refused', reason: before }
    const run = await runOnReal({ ...plan, limitMs: LONGEST_REAL_MS }, options)
    const after = run.status === 'recorded' ? cutShort(plan.script, new Trace(run.trace)) : undefined
    return after === undefined ? run : { status: 'refused', reason: after }
  }
}
