import { inEachLanguage, type Wording } from '../../scenario/text/wording.ts'
import { notesOnSetting } from '../../source/config/notes.ts'
import { configProblems } from '../../source/script.ts'
import type { Outline } from '../outline.ts'
import { CodeProblem, formatPlace } from '../problem.ts'
import { lineOfField } from '../read-definition.ts'

/** As for a script's `@config`: throws for a setting that no node would start with, and gives a note on each that is not modelled. */
export function checkSettings({ topology, path }: Outline, text: string): Wording[] {
  return Object.entries(topology.config ?? {}).flatMap(([name, value]) => {
    const place = { file: path, line: lineOfField(text, ['topology', 'config', name]) }
    const [problem] = configProblems({ config: [{ line: 1, name, value: String(value), nodes: [] }] })
    if (problem)
      throw new CodeProblem(
        'bad-setting',
        { cause: inEachLanguage((each) => problem.messageIn(each)) },
        place,
      )
    return notesOnSetting(name, String(value)).map((note) =>
      inEachLanguage((each) => `${formatPlace(place)}: ${note[each]}`),
    )
  })
}
