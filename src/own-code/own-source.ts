import * as v from 'valibot'
import type { Source } from '../scenario/scenario.ts'
import type { Trace } from '../trace/trace.ts'
import { EXITED, FAILED, HOLD_BEGAN, OVERDUE, SENT } from './facts.ts'
import { OutlineSchema, type Outline } from './outline.ts'
import { PROGRAM_FILE } from './portable/imports.ts'

// docs/reference/saved-runs.md states this.
const MOST_SAVED_LETTERS = 2_000_000

/** The text of the user's own modules, never a package's. Each goes by its path from the folder of the file that was run, as in a `Place`. */
export type Files = Readonly<Record<string, string>>

/** What a job or a saved run keeps of a user's file. It is enough to judge and draw a run, and cannot start one. */
export interface OwnSource {
  readonly ownCode: Outline
  readonly files?: Files
  /** Its one file is a program, which `loadProgram` can run again. */
  readonly isProgram?: true
}

export const OwnSourceSchema: v.GenericSchema<OwnSource> = v.strictObject({
  ownCode: OutlineSchema,
  files: v.optional(v.record(v.string(), v.string())),
  isProgram: v.optional(v.literal(true)),
})

export function fileNameOf(path: string): string {
  return path.split(/[/\\]/).at(-1)!
}

/** The one file of a program, which the page can run. Undefined for any other source. */
export function programOf(source: Source): { name: string; text: string } | undefined {
  const [text] = 'isProgram' in source ? Object.values(source.files ?? {}) : []
  return text === undefined ? undefined : { name: PROGRAM_FILE, text }
}

/** A saved run gets passed around. So it does not say where the file was, and has only the files that the run points into. */
export function sourceToSave({ ownCode, files = {}, isProgram }: OwnSource, trace: Trace): OwnSource {
  const path = fileNameOf(ownCode.path)
  const places = [
    ...trace.facts(FAILED),
    ...trace.facts(OVERDUE),
    ...trace.facts(EXITED),
    ...trace.facts(HOLD_BEGAN),
    ...trace.facts(SENT),
  ]
  const kept: Record<string, string> = {}
  let letters = 0
  for (const file of new Set([path, ...places.flatMap(({ detail }) => detail.file ?? [])])) {
    const text = Object.hasOwn(files, file) ? files[file] : undefined
    if (text === undefined || letters + text.length > MOST_SAVED_LETTERS) continue
    kept[file] = text
    letters += text.length
  }
  return { ownCode: { ...ownCode, path }, files: kept, ...(isProgram && { isProgram }) }
}
