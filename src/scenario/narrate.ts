import type { Judgement } from './judge.ts'
import type { Setup } from './setup.ts'
import { fill, type Language, type Phrase } from './text/phrase.ts'

export interface Narrator {
  /** Puts a beat or an annotation into words. */
  readonly say: (phrase: Phrase) => string
  /** How the run ended, in a few words and then in a sentence. */
  readonly title: string
  readonly detail: string
  /** Set when the work did not get done, whatever the verdict. */
  readonly stalled: string | undefined
  /** The scenario's and the variant's own texts, with this run's numbers. */
  readonly summary: string
  readonly invariant: string
  readonly variant: { readonly name: string; readonly summary: string; readonly caveat: string }
}

/** Every template may use the run's parameters and metrics, besides its own values. */
export function narrate(
  { scenario, variant, params }: Setup,
  judgement: Judgement,
  language: Language,
): Narrator {
  const text = scenario.text[language]
  const figures = { ...params, ...judgement.metrics }
  const say = ({ key, values }: Phrase): string => {
    const template = text.phrases[key]
    if (template === undefined) throw new Error(`${scenario.id} has no ${language} text for ${key}`)
    return fill(template, { ...figures, ...values })
  }
  const { kind = 'holds', values } = judgement.violations[0] ?? {}
  const { name, summary, caveat } = text.variants[variant]!
  return {
    say,
    title: say({ key: `${kind}.title`, values }),
    detail: say({ key: `${kind}.detail`, values }),
    stalled: judgement.madeProgress ? undefined : say({ key: 'stalled' }),
    summary: fill(text.summary, params),
    invariant: fill(text.invariant, params),
    variant: { name, summary: fill(summary, params), caveat: fill(caveat, params) },
  }
}
