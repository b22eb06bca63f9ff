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

/** A place in a trace, as a user who named the scenario's file by `path` would open it. */
export function placeBeside(path: string, { file, line }: Place): Place {
  const folder = path.split(/[/\\]/).slice(0, -1)
  const steps = file.split('/')
  for (; steps[0] === '..' && !['..', '.', '', undefined].includes(folder.at(-1)); steps.shift()) folder.pop()
  return { file: [...folder, ...steps].join('/'), line }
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

export function missingModule(specifier: string, place: Place): CodeProblem {
  const [name] = /^(@\w[\w.-]*\/)?\w[\w.-]*(?=\/|$)/.exec(specifier) ?? []
  return new CodeProblem(
    name ? 'missing-package' : 'missing-import',
    { name: name ?? specifier, specifier },
    place,
  )
}
