import { loadScenario } from '../../../../catalogue/index.ts'
import { runOnModel } from '../../../../model/run.ts'
import { judge } from '../../../../scenario/judge.ts'
import { narrate } from '../../../../scenario/narrate.ts'
import { parseScript } from '../../../../scenario/script/parser/parse.ts'
import { scriptScenario } from '../../../../scenario/script/scenario.ts'
import { planOf, resolveSetup } from '../../../../scenario/setup.ts'
import { Trace } from '../../../../trace/trace.ts'
import { arrangeRows } from '../layers/rows.ts'
import { sceneOf } from '../scene/scene.ts'
import { en } from '../text.en.ts'
import { viewOf } from '../scene/axis.ts'

export async function runOf(id, choices = {}, language = 'en') {
  return finish(resolveSetup(await loadScenario(id), choices), language)
}

export function runOfScript(text) {
  return finish(resolveSetup(scriptScenario(parseScript(text).script)), 'en')
}

async function finish(setup, language) {
  const recording = await runOnModel(planOf(setup), { seed: setup.seed })
  const trace = new Trace(recording.trace)
  const judgement = judge(setup, trace)
  return { setup, trace, judgement, narrator: narrate(setup, judgement, language) }
}

/** `during` zooms to that stretch of time. */
export function sheetOf(run, { widthPx = 850, during, showsChatter = false } = {}) {
  const scene = sceneOf(run)
  const [from, to] = during?.map(scene.axis.shareAt) ?? [0, 1]
  const k = 1 / (to - from)
  const view = viewOf(scene.axis, widthPx, { k, x: -from * (k * widthPx - 24) })
  return { run, scene, view, rows: arrangeRows(run.trace.data.lanes, false), text: en, showsChatter }
}

/** A Chinese character is about as wide as two letters. */
export const measure = (text) => text.replaceAll(/[\u3000-\uffef]/g, '..').length * 6.5
