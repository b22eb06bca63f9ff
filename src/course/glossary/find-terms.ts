import type { Language } from '../../scenario/text/phrase.ts'
import { OTHER_SENSES, SPELLINGS, type TermId } from './spellings.ts'

export type { TermId }

export interface FoundTerm {
  readonly id: TermId
  /** As the text spells it. */
  readonly text: string
}

const HAN = /\p{sc=Han}/u

function formsOf(spellings: string): string[] {
  return spellings
    .split('|')
    .filter(Boolean)
    .flatMap((word) => [word, word[0]!.toUpperCase() + word.slice(1)])
    .flatMap((word) => (HAN.test(word) ? word : [word, `${word}s`]))
}

const IDS = new Map<string, TermId | undefined>([
  ...Object.entries(SPELLINGS).flatMap(([id, words]) =>
    formsOf(words).map((form) => [form, id as TermId] as const),
  ),
  ...formsOf(OTHER_SENSES).map((form) => [form, undefined] as const),
])

/** The longest spelling wins. A Latin one is no part of a longer word, nor of a name such as `replica-1` or `lease:42`. */
function patternOf(forms: string[]): RegExp {
  const longestFirst = forms.sort((one, other) => other.length - one.length).join('|')
  const edge = String.raw`(?!(?<=\w)(?:\w|[-:.]\w)|(?<=\w[-:.])\w)`
  return new RegExp(`${edge}(${longestFirst})${edge}`)
}

const PATTERNS: Record<Language, RegExp> = {
  en: patternOf([...IDS.keys()].filter((form) => !HAN.test(form))),
  // Chinese texts use the English names too.
  zh: patternOf([...IDS.keys()]),
}

/** Plain text, cut at every occurrence of a term. The caller chooses which of them to mark. */
export function splitByTerms(text: string, language: Language): (string | FoundTerm)[] {
  const parts: (string | FoundTerm)[] = []
  for (const [index, part] of text.split(PATTERNS[language]).entries()) {
    const id = index % 2 === 1 && IDS.get(part)
    if (id) parts.push({ id, text: part })
    else if (typeof parts.at(-1) === 'string') parts.push((parts.pop() as string) + part)
    else if (part) parts.push(part)
  }
  return parts
}

/** The terms of a text, each once, in the order that they come. */
export function termsIn(text: string, language: Language): TermId[] {
  return [
    ...new Set(splitByTerms(text, language).flatMap((part) => (typeof part === 'string' ? [] : part.id))),
  ]
}
