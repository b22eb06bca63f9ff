import { InputError } from '../scenario/input-error.ts'
import { fill, type Values } from '../scenario/text/phrase.ts'
import { inEachLanguage } from '../scenario/text/wording.ts'
import type { Place } from './code.ts'
import { problemsEn } from './problems.en.ts'
import { problemsZh } from './problems.zh.ts'

const TEXTS = { en: problemsEn, zh: problemsZh }

export function formatPlace({ file, line }: Place): string {
  return line === undefined ? file : `${file}:${line}`
}

/** A user's file cannot be run. The message has the file, the line, and what to do instead. */
export class CodeProblem extends InputError {
  readonly place: Place

  constructor(key: keyof typeof problemsEn, values: Values, place: Place) {
    const cause = inEachLanguage((language) => fill(TEXTS[language][key], values))
    super('bad-code', { place: formatPlace(place), cause })
    this.place = place
  }
}
