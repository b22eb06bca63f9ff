import { causesEn } from './causes.en.ts'
import { causesZh } from './causes.zh.ts'
import { fill } from './phrase.ts'
import { inEachLanguage, valuesIn, type WordedValues, type Wording } from './wording.ts'

const TEXTS = { en: causesEn, zh: causesZh }

export type CauseKey = keyof typeof causesEn

/** Why a run on real Redis was refused, spoiled or failed. The command line prints the English. */
export function cause(key: CauseKey, values: WordedValues = {}): Wording {
  return inEachLanguage((language) => fill(TEXTS[language][key], valuesIn(values, language)))
}
