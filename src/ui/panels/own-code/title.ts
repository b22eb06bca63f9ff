import { quotable } from '../../../scenario/text/literal.ts'
import type { Setup } from '../../../scenario/setup.ts'
import { fill, type Language } from '../../../scenario/text/phrase.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

/** A stranger may have written a program's title, so it is quoted, and cannot pass for Faultline's own words. */
export function titleOf(
  { source, scenario }: Pick<Setup, 'source' | 'scenario'>,
  language: Language,
): string {
  const { title } = scenario.text[language]
  if (!('isProgram' in source)) return title
  return fill({ en, zh }[language].programTitle, { title: quotable(title) })
}
