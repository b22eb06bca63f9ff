import { errorsEn } from './text/errors.en.ts'
import { errorsZh } from './text/errors.zh.ts'
import { fill, type Language } from './text/phrase.ts'
import { valuesIn, type WordedValues } from './text/wording.ts'

const TEXTS = { en: errorsEn, zh: errorsZh }

/** The user asked for something that cannot be. The message names the cause and what is allowed. */
export class InputError extends Error {
  readonly key: keyof typeof errorsEn
  readonly values: WordedValues

  constructor(key: keyof typeof errorsEn, values: WordedValues) {
    super(fill(errorsEn[key], valuesIn(values, 'en')))
    this.key = key
    this.values = values
  }

  messageIn(language: Language): string {
    return fill(TEXTS[language][this.key], valuesIn(this.values, language))
  }
}

/** Any other error is a fault of the program's, and has only its own words. */
export function messageOf(error: Error, language: Language): string {
  return error instanceof InputError ? error.messageIn(language) : error.message
}
