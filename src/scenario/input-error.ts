import { errorsEn } from './text/errors.en.ts'
import { errorsZh } from './text/errors.zh.ts'
import { fill, type Language } from './text/phrase.ts'
import { valuesIn, type WordedValues } from './text/wording.ts'

const TEXTS = { en: errorsEn, zh: errorsZh }

const MOST_QUOTED_LETTERS = 100

/** An address or a file may hold a name of any length, which would bury the cause. */
function shortened(values: WordedValues): WordedValues {
  const cut = (['name', 'value'] as const).flatMap((key): [string, string][] => {
    const typed = values[key]
    const isLong = typeof typed === 'string' && typed.length > MOST_QUOTED_LETTERS
    return isLong ? [[key, `${typed.slice(0, MOST_QUOTED_LETTERS)}…`]] : []
  })
  return { ...values, ...Object.fromEntries(cut) }
}

/** The user asked for something that cannot be. The message names the cause and what is allowed. */
export class InputError extends Error {
  readonly key: keyof typeof errorsEn
  readonly values: WordedValues

  constructor(key: keyof typeof errorsEn, values: WordedValues) {
    super(fill(errorsEn[key], valuesIn(shortened(values), 'en')))
    this.key = key
    this.values = shortened(values)
  }

  messageIn(language: Language): string {
    return fill(TEXTS[language][this.key], valuesIn(this.values, language))
  }
}

/** Any other error is a fault of the program's, and has only its own words. */
export function messageOf(error: Error, language: Language): string {
  return error instanceof InputError ? error.messageIn(language) : error.message
}
