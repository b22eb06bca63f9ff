import type { Plan } from '../scenario/plan.ts'
import type { Params, ParamSpec, Scenario, ScenarioText } from '../scenario/scenario.ts'
import { checkOwnCode } from './check.ts'
import type { Code } from './code.ts'
import { EXITED, OVERDUE } from './facts.ts'
import { topologyOf, VERIFIER, type Outline } from './outline.ts'
import type { Files } from './own-source.ts'
import { CodeProblem } from './problem.ts'
import { ProcessDirector } from './process/director.ts'
import { annotationsOf, metricsOf, storyOf } from './story/story.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { validation } from './validation.ts'

function planOf(outline: Outline, params: Params, code: Code | undefined): Plan {
  return {
    topology: topologyOf(outline),
    clients: {},
    processes: outline.clients,
    ...(outline.hasVerify && { verifier: VERIFIER }),
    director(controls) {
      if (!code) throw new CodeProblem('not-loaded', {}, { file: outline.path })
      return new ProcessDirector(outline, params, code, controls)
    },
    // The director holds the clients and `verify` to one limit each, so it always ends the run before this.
    limitMs: 3 * outline.limitMs,
  }
}

/** Nothing says what the number means, so a slider goes to a power of ten well beyond it. */
function specOf(value: number): ParamSpec {
  const size = Math.abs(value)
  const isShare = size > 0 && size < 1
  const max = isShare ? 1 : Math.min(10 ** Math.ceil(Math.log10(5 * (size || 10))), Number.MAX_VALUE)
  return { default: value, min: value < 0 ? -max : 0, max, unit: 'any' }
}

/** A user's file as a scenario like any other. Without its `code` it can judge and tell a run, and cannot make one. */
export function ownCodeScenario(outline: Outline, code?: Code, files: Files = {}): Scenario {
  const names = Object.keys(outline.params)
  const source = { ownCode: outline, files }
  const titled = (text: ScenarioText): ScenarioText => ({
    ...text,
    title: outline.title,
    params: Object.fromEntries(names.map((name) => [name, name])),
  })
  return {
    id: outline.path,
    source,
    related: [],
    params: Object.fromEntries(names.map((name) => [name, specOf(outline.params[name]!)])),
    variants: { default: { plan: (params) => planOf(outline, params, code) } },
    check: ({ trace }) => checkOwnCode(trace, source),
    madeProgress: ({ trace }) =>
      trace.facts(OVERDUE).length === 0 && trace.facts(EXITED).every(({ detail }) => detail.code === 0),
    metrics: ({ trace }) => metricsOf(trace),
    story: (run) => storyOf(run, source),
    annotations: annotationsOf,
    restartable: outline.clients,
    picture: { kind: 'timeline' },
    validation,
    text: { en: titled(en), zh: titled(zh) },
  }
}
