import type { Judgement } from './judge.ts'
import { isUsersOwn, type Setup } from './setup.ts'
import { sharedEn } from './story/text.en.ts'
import { lanesZh, sharedZh } from './story/text.zh.ts'
import { fill, type Language, type Phrase, type Values } from './text/phrase.ts'

export const SHARED_PHRASES: Record<Language, Record<string, string>> = { en: sharedEn, zh: sharedZh }

/** What a reader calls a lane. Faults and addresses keep its id. */
export type Namer = (lane: string) => string

/** A name that a user gave stays as it is. */
export function namerOf(setup: Pick<Setup, 'source'>, language: Language): Namer {
  return (lane) => (language === 'zh' && !isUsersOwn(setup) && lanesZh.get(lane)) || lane
}

/** The holes that lanes go in. `names` takes a list of them, or a link. */
const LANE_HOLES = ['client', 'other', 'by', 'lane', 'name', 'names', 'from', 'to', 'source']

/** `fill`, with each lane under its name. A template has spaces around a lane, which Chinese does not set between its own words. */
export function fillNamed(template: string, values: Values = {}, nameOf: Namer): string {
  const named = LANE_HOLES.flatMap((hole): [string, string][] => {
    const ids = values[hole]
    const names = typeof ids === 'string' ? ids.replace(/[^\s,]+/g, nameOf) : undefined
    return names === undefined || names === ids ? [] : [[hole, names]]
  })
  const said = fill(template, { ...values, ...Object.fromEntries(named) })
  return named.length === 0 ? said : said.replace(/(?<=\p{sc=Han}) (?=\p{sc=Han})/gu, '')
}

export interface Narrator {
  readonly nameOf: Namer
  /** Puts a beat or an annotation into words. */
  readonly say: (phrase: Phrase) => string
  /** How the run ended, in a few words and then in a sentence, which for `unknown` is the reason. */
  readonly title: string
  readonly detail: string
  /** Set when the work did not get done, although the run could be judged. */
  readonly stalled: string | undefined
  /** The scenario's and the variant's own texts, with this run's numbers. */
  readonly summary: string
  readonly invariant: string
  readonly variant: { readonly name: string; readonly summary: string; readonly caveat: string }
}

/** A variant's own words, unless the user's values have made it something else. */
export function describeVariant(
  { scenario, variant, params }: Setup,
  language: Language,
): Narrator['variant'] {
  const text = scenario.text[language]
  const { name, summary, caveat } = text.variants[variant]!
  const chosen = scenario.variants[variant]!
  const changed = Object.entries(chosen.defaults ?? {}).filter(([param, value]) => params[param] !== value)
  if (chosen.isDescribedAt?.(params) ?? changed.length === 0)
    return { name, summary: fill(summary, params), caveat: fill(caveat, params) }
  const phrases = SHARED_PHRASES[language]
  return {
    name: fill(phrases['altered.name']!, { name }),
    summary: fill(phrases['altered.summary']!, { name }),
    caveat: '',
  }
}

/** Every template may use the run's parameters and metrics, besides its own values. */
export function narrate(setup: Setup, judgement: Judgement, language: Language): Narrator {
  const { scenario, params } = setup
  const text = scenario.text[language]
  const figures = { ...params, ...judgement.metrics }
  const nameOf = namerOf(setup, language)
  const say = ({ key, values }: Phrase): string => {
    const template = text.phrases[key] ?? SHARED_PHRASES[language][key]
    if (template === undefined) throw new Error(`${scenario.id} has no ${language} text for ${key}`)
    return fillNamed(template, { ...figures, ...values }, nameOf)
  }
  const { verdict, reason, violations, madeProgress } = judgement
  const { kind = verdict, values } = violations[0] ?? {}
  return {
    nameOf,
    say,
    title: say({ key: `${kind}.title`, values }),
    detail: say(reason ?? { key: `${kind}.detail`, values }),
    stalled: madeProgress || reason ? undefined : say({ key: 'stalled' }),
    summary: fill(text.summary, params),
    invariant: fill(text.invariant, params),
    variant: describeVariant(setup, language),
  }
}
