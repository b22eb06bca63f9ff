import { InputError } from '../scenario/input-error.ts'
import { fill, type Language } from '../scenario/text/phrase.ts'
import { inEachLanguage, valuesIn, type WordedValues } from '../scenario/text/wording.ts'
import type { Place } from './code.ts'
import { problemsEn } from './problems.en.ts'
import { problemsZh } from './problems.zh.ts'

const TEXTS = { en: problemsEn, zh: problemsZh }

export function formatPlace({ file, line }: Place): string {
  return line === undefined ? file : `${file}:${line}`
}

/** A place in a trace, as a user who named the scenario's file by `path` would open it. */
export function placeBeside(path: string, { file, line }: Place): Place {
  const folder = path.split(/[/\\]/).slice(0, -1)
  const steps = file.split('/')
  for (; steps[0] === '..' && !['..', '.', '', undefined].includes(folder.at(-1)); steps.shift()) folder.pop()
  return { file: [...folder, ...steps].join('/'), line }
}

export function sayProblem(kind: keyof typeof problemsEn, values: WordedValues, language: Language): string {
  return fill(TEXTS[language][kind], valuesIn(values, language))
}

/** A user's file cannot be run. The message has the file, the line, and what to do instead. */
export class CodeProblem extends InputError {
  readonly kind: keyof typeof problemsEn
  readonly place: Place

  constructor(kind: keyof typeof problemsEn, values: WordedValues, place: Place) {
    const cause = inEachLanguage((language) => sayProblem(kind, values, language))
    super('bad-code', { place: formatPlace(place), cause })
    this.kind = kind
    this.place = place
  }
}

/** What `require` throws, as Node's does. Code may catch it, and do without. */
export class ModuleNotFound extends Error {
  readonly code = 'MODULE_NOT_FOUND'
  readonly specifier: string

  constructor(specifier: string) {
    super(`Cannot find module '${specifier}'`)
    this.specifier = specifier
  }
}

export function missingModule(specifier: string, place: Place): CodeProblem {
  if (specifier.endsWith('.node')) return new CodeProblem('native-add-on', { name: specifier }, place)
  const [name] = /^(@\w[\w.-]*\/)?\w[\w.-]*(?=\/|$)/.exec(specifier) ?? []
  return new CodeProblem(
    name ? 'missing-package' : 'missing-import',
    { name: name ?? specifier, specifier },
    place,
  )
}
