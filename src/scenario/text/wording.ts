import type { Language, Values } from './phrase.ts'

/** One thing said in every language. As plain data, it can cross to a page whose language the speaker does not know. */
export type Wording = Readonly<Record<Language, string>>

/** Values of which some are sentences themselves. */
export type WordedValues = Readonly<Record<string, Values[string] | Wording>>

export function inEachLanguage(say: (language: Language) => string): Wording {
  return { en: say('en'), zh: say('zh') }
}

export function valuesIn(values: WordedValues, language: Language): Values {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => [
      name,
      value !== null && typeof value === 'object' ? value[language] : value,
    ]),
  )
}
