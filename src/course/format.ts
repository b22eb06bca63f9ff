import * as v from 'valibot'
import { PICTURE_PARTS, type FigurePicture } from './picture-parts.ts'

// The front matter and the directives of a lesson's file. docs/internals/writing-a-lesson.md explains each field.

/** The fields that hold words. A translation gives all of these, and nothing else. */
export const WORD_FIELDS = [
  'title',
  'goal',
  'searches',
  'caption',
  'say',
  'says',
  'ask',
  'why',
  'task',
  'hint',
]

const words = v.pipe(v.string(), v.trim(), v.nonEmpty())
const names = v.array(v.string())
const question = v.pipe(v.union([v.string(), v.number()]), v.transform(String))
const numbers = v.optional(v.record(v.string(), v.number()), {})
const statements = v.record(v.string(), v.strictObject({ if: question, say: words }))

const choice = { variant: v.optional(v.string()), set: numbers, faults: v.optional(names, []) }

const run = {
  scenario: v.optional(v.string()),
  script: v.optional(v.string()),
  ...choice,
  seed: v.optional(v.number()),
  values: v.optional(v.record(v.string(), question), {}),
  claims: v.optional(v.array(question), []),
}

const exhibit = {
  ...run,
  caption: words,
  picture: v.optional(v.picklist(Object.keys(PICTURE_PARTS) as FigurePicture[])),
  parts: v.optional(names),
  lanes: v.optional(names),
  shows: v.optional(v.array(v.picklist(['keys', 'verdict'])), []),
  controls: v.optional(names, []),
  variants: v.optional(names, []),
  metrics: v.optional(names, []),
}

export const FRONT_MATTER = v.strictObject({ order: v.number(), title: words, goal: words, searches: words })

export const DIRECTIVES = {
  run: v.strictObject(run),
  figure: v.strictObject({
    ...exhibit,
    from: v.optional(question, '0'),
    to: v.optional(question, 'endMs'),
    steps: v.record(v.string(), v.strictObject({ at: question, say: words })),
    predict: v.optional(v.strictObject({ after: v.string(), ask: words, options: statements, why: words })),
  }),
  challenge: v.strictObject({
    ...exhibit,
    task: words,
    at: v.optional(question),
    limits: numbers,
    mostFaults: v.optional(v.number(), 0),
    goals: statements,
    hint: words,
    solution: v.strictObject(choice),
    why: words,
  }),
  libraries: v.record(
    v.string(),
    v.strictObject({ version: v.string(), source: v.union([v.string(), names]), says: words }),
  ),
}

export type DirectiveKind = keyof typeof DIRECTIVES
export type Spec<Kind extends DirectiveKind> = v.InferOutput<(typeof DIRECTIVES)[Kind]>
export type Directive<Kind extends DirectiveKind = DirectiveKind> = {
  [Each in Kind]: { readonly kind: Each; readonly id: string; readonly spec: Spec<Each> }
}[Kind]

export type RunDirective = Directive<'run' | 'figure' | 'challenge'>
export type Piece = Directive | { readonly kind: 'heading' | 'prose' | 'recap'; readonly markdown: string }

/** One language's file, read and checked, but not yet run. */
export interface Written extends v.InferOutput<typeof FRONT_MATTER> {
  readonly pieces: readonly Piece[]
}

export function runsIn({ pieces }: Written): RunDirective[] {
  return pieces.filter(
    (piece) => piece.kind === 'run' || piece.kind === 'figure' || piece.kind === 'challenge',
  )
}
