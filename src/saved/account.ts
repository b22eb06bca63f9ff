import * as v from 'valibot'
import type { Judgement } from '../scenario/judge.ts'
import { narrate, type Narrator } from '../scenario/narrate.ts'
import type { Annotation } from '../scenario/scenario.ts'
import type { Setup } from '../scenario/setup.ts'
import type { Language, Phrase } from '../scenario/text/phrase.ts'
import { inEachLanguage, type Wording } from '../scenario/text/wording.ts'
import type { EventId } from '../trace/events.ts'
import type { PackedTrace } from '../trace/packed.ts'

// docs/reference/saved-runs.md states these. What a run has beyond them is left out of its account.
const MOST_LETTERS = 2000
const MOST_ITEMS = 2000

const Text = v.pipe(v.string(), v.maxLength(MOST_LETTERS))
const Words = v.object({ en: Text, zh: Text })
const Real = v.pipe(v.number(), v.finite())
const Id = v.pipe(v.number(), v.integer(), v.minValue(0))
const listOf = <Item extends v.GenericSchema>(item: Item): v.GenericSchema<v.InferOutput<Item>[]> =>
  v.pipe(v.array(item), v.maxLength(MOST_ITEMS))
const Moment = { atUs: Real, events: listOf(Id) }
const Note = { key: Text, tone: v.picklist(['plain', 'warning', 'violation']), words: Words }

/** How a run was judged and told, in finished sentences, so that it can be shown without its scenario. */
export const AccountSchema = v.object({
  verdict: v.picklist(['holds', 'violated', 'unknown']),
  scenario: Words,
  variant: v.object({ name: Words, summary: Words }),
  title: Words,
  detail: Words,
  stalled: v.optional(Words),
  /** The first one. */
  violation: v.optional(v.object(Moment)),
  metrics: listOf(v.object({ name: Text, label: Words, value: v.nullable(Real) })),
  story: listOf(v.object({ ...Moment, words: Words })),
  annotations: listOf(
    v.union([
      v.object({ ...Note, event: Id }),
      v.object({ ...Note, lanes: v.pipe(listOf(Text), v.minLength(1)), fromUs: Real, toUs: Real }),
    ]),
  ),
  /** What a row of the database held until it was written. */
  initialValue: v.optional(Real),
})
export type Account = v.InferOutput<typeof AccountSchema>

type Extent = Pick<PackedTrace, 'lanes' | 'events'>
type Target = { readonly event: EventId } | { readonly lanes: readonly string[] }

function isWithin({ lanes, events }: Extent, target: Target): boolean {
  if ('event' in target) return target.event in events.text
  return target.lanes.length > 0 && target.lanes.every((lane) => lanes.some(({ name }) => name === lane))
}

/** Whether all that the account points at is in the trace. */
export function isAccountOf(trace: Extent, { violation, story, annotations }: Account): boolean {
  const ids = [...story, ...(violation ? [violation] : [])].flatMap(({ events }) => events)
  return [...annotations, ...ids.map((event) => ({ event }))].every((target) => isWithin(trace, target))
}

export function accountOf(setup: Setup, judgement: Judgement, trace: Extent): Account {
  const { scenario, variant, params } = setup
  const narrators = { en: narrate(setup, judgement, 'en'), zh: narrate(setup, judgement, 'zh') }
  const words = (pick: (narrator: Narrator, language: Language) => string): Wording =>
    inEachLanguage((language) => pick(narrators[language], language).slice(0, MOST_LETTERS))
  const said = (phrase: Phrase): Wording => words(({ say }) => say(phrase))
  const momentOf = ({
    atUs,
    events,
  }: {
    atUs: number
    events: readonly EventId[]
  }): Account['violation'] & {} => ({
    atUs,
    events: events.filter((event) => isWithin(trace, { event })).slice(0, MOST_ITEMS),
  })
  const noteOf = (note: Annotation): Account['annotations'][number] => {
    const told = { key: note.key, tone: note.tone, words: said(note) }
    if ('event' in note) return { ...told, event: note.event }
    return { ...told, lanes: [...note.lanes], fromUs: note.fromUs, toUs: note.toUs }
  }
  const [violation] = judgement.violations
  // A script tells its own story, line by line, so only its author's words are kept.
  const story = judgement.story.filter(({ key }) => scenario.id !== 'script' || key === 'say')
  return v.parse(AccountSchema, {
    verdict: judgement.verdict,
    scenario: words((_, language) => scenario.text[language].title),
    variant: { name: words((each) => each.variant.name), summary: words((each) => each.variant.summary) },
    title: words(({ title }) => title),
    detail: words(({ detail }) => detail),
    stalled: narrators.en.stalled === undefined ? undefined : words(({ stalled }) => stalled!),
    violation: violation && momentOf(violation),
    metrics: Object.entries(judgement.metrics).map(([name, value]) => ({
      name,
      label: words((_, language) => scenario.text[language].metrics[name] ?? name),
      value: Number.isFinite(value) ? value : null,
    })),
    story: story.slice(0, MOST_ITEMS).map((beat) => ({ ...momentOf(beat), words: said(beat) })),
    annotations: judgement.annotations
      .filter((note) => isWithin(trace, note))
      .slice(0, MOST_ITEMS)
      .map(noteOf),
    initialValue: scenario.variants[variant]!.plan(params).database?.initialValue,
  } satisfies Account)
}
