import type { ComponentType } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { loadScenario, SCENARIO_IDS } from '../../../catalogue/index.ts'
import { runOnModel } from '../../../model/run.ts'
import { judge } from '../../../scenario/judge.ts'
import { describeVariant, narrate } from '../../../scenario/narrate.ts'
import { planOf, resolveSetup, type Setup } from '../../../scenario/setup.ts'
import type { Language } from '../../../scenario/text/phrase.ts'
import type { MessageEvent } from '../../../trace/events.ts'
import { Trace } from '../../../trace/trace.ts'
import type { PictureKind } from '../../pictures/index.ts'
import { BloomThumbnail } from '../../pictures/bloom/thumbnail.tsx'
import { EvictionThumbnail } from '../../pictures/eviction/thumbnail.tsx'
import { ExpiryThumbnail } from '../../pictures/expiry/thumbnail.tsx'
import { LoadThumbnail } from '../../pictures/load/thumbnail.tsx'
import { RecipeThumbnail } from '../../pictures/recipe/thumbnail.tsx'
import { TimelineThumbnail } from '../../pictures/timeline/thumbnail.tsx'
import type { RunView } from '../../run-view.ts'
import { outcomeOf } from '../../runs/finished-run.ts'
import { LanguageContext } from '../../text/language.ts'
import type { MadeCard, Markup } from './card.ts'

/** Each becomes static markup: small, in the shape of 360 by 140, with no canvas, effect or measuring. */
const THUMBNAILS: Record<PictureKind, ComponentType<{ run: RunView }>> = {
  timeline: TimelineThumbnail,
  load: LoadThumbnail,
  recipe: RecipeThumbnail,
  bloom: BloomThumbnail,
  expiry: ExpiryThumbnail,
  eviction: EvictionThumbnail,
}

function inEachLanguage<Value>(valueIn: (language: Language) => Value): Record<Language, Value> {
  return { en: valueIn('en'), zh: valueIn('zh') }
}

async function runOf(setup: Setup): Promise<RunView> {
  const trace = new Trace((await runOnModel(planOf(setup), { seed: setup.seed })).trace)
  const judgement = judge(setup, trace)
  return { setup, trace, judgement, narrator: narrate(setup, judgement, 'en') }
}

function* commandsSent(trace: Trace): Generator<string> {
  const { lanes } = trace.data
  const nodes = new Set(lanes.filter(({ kind }) => kind === 'redis').map(({ name }) => name))
  for (const { name, kind } of lanes) {
    if (kind !== 'client') continue
    for (const id of trace.ids('command', name)) {
      const { peer, command } = trace.event(id) as MessageEvent
      if (nodes.has(peer)) yield command
    }
  }
}

function thumbnailOf(run: RunView): Markup {
  const { id } = run.setup.scenario
  const Thumbnail = THUMBNAILS[run.setup.scenario.picture.kind]
  const { en, zh } = inEachLanguage((language) => {
    const picture = (
      <LanguageContext value={language}>
        <Thumbnail run={{ ...run, narrator: narrate(run.setup, run.judgement, language) }} />
      </LanguageContext>
    )
    // Tips and long fractions are most of the bytes.
    return renderToStaticMarkup(picture, { identifierPrefix: id })
      .replace(/ data-tip="[^"]*"/g, '')
      .replace(/(\.\d\d)\d+(?=[^<]*>)/g, '$1')
  })
  return zh === en ? { en } : { en, zh }
}

async function makeCard(id: string): Promise<MadeCard> {
  const scenario = await loadScenario(id)
  const runs: RunView[] = []
  for (const variant of Object.keys(scenario.variants))
    runs.push(await runOf(resolveSetup(scenario, { variant })))
  const first = runs[0]!
  const text = inEachLanguage((language) => {
    const { summary, title: ending } = narrate(first.setup, first.judgement, language)
    return { title: scenario.text[language].title, summary, ending }
  })
  const variants = runs.map(({ setup, judgement }) => ({
    id: setup.variant,
    name: inEachLanguage((language) => describeVariant(setup, language).name),
    outcome: outcomeOf(judgement),
  }))
  const commands = [...new Set(runs.flatMap(({ trace }) => [...new Set(commandsSent(trace))]))].sort()
  return { card: { id, text, variants, commands }, thumbnail: thumbnailOf(first) }
}

/** The threads share `counter`, which hands out places in the catalogue until they are past its end. */
export async function makeCards(counter: Int32Array): Promise<MadeCard[]> {
  const nextIndex = (): number => Atomics.add(counter, 0, 1)
  const cards: MadeCard[] = []
  for (let id = SCENARIO_IDS[nextIndex()]; id !== undefined; id = SCENARIO_IDS[nextIndex()]) {
    try {
      cards.push(await makeCard(id))
    } catch (cause) {
      throw new Error(`The card of ${id} cannot be made: ${String(cause)}`, { cause })
    }
  }
  return cards
}
