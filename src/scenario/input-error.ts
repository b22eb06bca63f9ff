import { errorsEn } from './text/errors.en.ts'
import { errorsZh } from './text/errors.zh.ts'
import { fill, type Language, type Values } from './text/phrase.ts'

const TEXTS = { en: errorsEn, zh: errorsZh }

/** The user asked for something that cannot be. The message names the cause and what is allowed. */
export class InputError extends Error {
  readonly key: keyof typeof errorsEn
  readonly values: Values

  constructor(key: keyof typeof errorsEn, values: Values) {
    super(fill(errorsEn[key], values))
    this.key = key
    this.values = values
  }

  messageIn(language: Language): string {
    return fill(TEXTS[language][this.key], this.values)
  }
}
