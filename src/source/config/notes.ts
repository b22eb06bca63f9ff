// What a run says of a setting that came by `@config` or CONFIG SET, and that the model does not follow.
import { bearingOf, laterVersionOf } from '../../redis/config/bearing.ts'
import { FILE_SETTINGS } from '../../redis/config/config.ts'
import type { Command } from '../../resp/reply.ts'
import { headOf, type Script } from '../../scenario/script/script.ts'
import { fill, type Language, type Values } from '../../scenario/text/phrase.ts'
import { inEachLanguage, type Wording } from '../../scenario/text/wording.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const worded = (key: 'later' | 'not-modelled', values: Values): Wording =>
  inEachLanguage((language) => fill({ en, zh }[language].notes[key], values))

/** One note, or none. */
export function notesOnSetting(typedName: string, value: string): Wording[] {
  const name = typedName.toLowerCase()
  const version = laterVersionOf(name)
  if (version) return [worded('later', { name, version })]
  const setting = FILE_SETTINGS.get(name)
  const text = setting?.normalise(value, setting.initial)
  if (!setting || typeof text !== 'string' || text === setting.initial) return []
  return bearingOf(setting, text) === 'not-modelled' ? [worded('not-modelled', { name })] : []
}

export function notesOnConfigSet(command: Command, language: Language): string[] {
  if (command.length < 4 || headOf(command) !== 'config' || headOf(command, 2) !== 'config set') return []
  return command.flatMap((value, at) =>
    at > 2 && at % 2 === 1 ? notesOnSetting(command[at - 1]!, value).map((note) => note[language]) : [],
  )
}

/** In order of line. */
export function settingNotes(
  { config, steps }: Pick<Script, 'config' | 'steps'>,
  language: Language,
): { line: number; text: string }[] {
  // A line that is repeated has a step for each time.
  const commands = new Map(
    steps.flatMap((step) => (step.kind === 'command' ? [[step.line, step.command]] : [])),
  )
  return [
    ...config.flatMap(({ line, name, value }) =>
      notesOnSetting(name, value).map((note) => ({ line, text: note[language] })),
    ),
    ...[...commands].flatMap(([line, command]) =>
      notesOnConfigSet(command, language).map((text) => ({ line, text })),
    ),
  ].sort((one, other) => one.line - other.line)
}
