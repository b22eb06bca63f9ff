import { formatValue } from '../scenario/text/phrase.ts'
import { jobOf } from '../source/job.ts'
import type { Directive, Piece, Written } from './format.ts'
import { answerTo, choiceOf, runsOf, solved, type LessonRun } from './lesson-runs.ts'
import type { Block, Challenge, Figure, MadeLesson, Question, Section, Statement } from './lesson.ts'
import { errorIn, readLesson, type LessonFiles, type WrittenLesson } from './read-lesson.ts'
import { answererSource } from './readings.ts'

type Runs = ReadonlyMap<string, LessonRun>
type Fill = (text: string) => string

export const CODE_SPAN = /(```.*?```|`[^`]*`)/s
export const HOLE = /\{(?:([\w-]+)\.)?(\w+)\}/g

/** `{run.name}` takes a value of that run, and within a directive `{name}` one of its own. Code has only the first form. */
function filled(text: string, runs: Runs, ownId?: string): string {
  const fillIn = (part: string, isCode: boolean): string =>
    part.replace(HOLE, (hole, id: string | undefined, name: string) => {
      // Braces are also Redis's hash tags, and Lua's tables.
      if (isCode && !runs.has(id ?? '')) return hole
      const value = runs.get(id ?? ownId ?? '')?.values[name]
      if (typeof value !== 'string' && !Number.isFinite(value)) throw new Error(`${hole} is ${String(value)}`)
      return isCode ? String(value) : formatValue(name, value as string | number)
    })
  return text
    .split(CODE_SPAN)
    .map((part, index) => fillIn(part, index % 2 === 1))
    .join('')
}

function momentUs(question: Question, { readings }: LessonRun): number {
  const ms = answerTo(question, readings)
  if (typeof ms !== 'number' || !(ms >= 0 && ms <= readings.endMs))
    throw new Error(`"${question}" is ${String(ms)}, and no moment from 0 to ${readings.endMs}`)
  return Math.round(ms * 1000)
}

function statementsOf(written: Record<string, Omit<Statement, 'id'>>, fill: Fill): Statement[] {
  return Object.entries(written).map(([id, statement]) => ({ ...statement, id, say: fill(statement.say) }))
}

function exhibitOf({ id, spec }: Directive<'figure' | 'challenge'>, { setup }: LessonRun, fill: Fill) {
  const { picture = setup.scenario.picture.kind, parts, lanes, controls, variants, metrics } = spec
  return {
    id,
    picture,
    parts,
    lanes,
    controls,
    variants,
    metrics,
    job: jobOf(setup),
    choice: choiceOf(spec),
    caption: fill(spec.caption),
    showsKeys: spec.shows.includes('keys'),
  }
}

function figureOf(directive: Directive<'figure'>, run: LessonRun, fill: Fill, number: number): Figure {
  const { from, to, steps, predict, shows } = directive.spec
  return {
    ...exhibitOf(directive, run, fill),
    kind: 'figure',
    number,
    fromUs: momentUs(from, run),
    toUs: momentUs(to, run),
    steps: Object.values(steps).map(({ at, say }) => ({ atUs: momentUs(at, run), say: fill(say) })),
    prediction: predict && {
      step: Object.keys(steps).indexOf(predict.after),
      ask: fill(predict.ask),
      options: statementsOf(predict.options, fill),
      why: fill(predict.why),
    },
    showsVerdict: shows.includes('verdict'),
  }
}

function challengeOf(directive: Directive<'challenge'>, run: LessonRun, fill: Fill): Challenge {
  const { spec } = directive
  return {
    ...exhibitOf(directive, run, fill),
    kind: 'challenge',
    task: fill(spec.task),
    openingUs: spec.at === undefined ? undefined : momentUs(spec.at, run),
    goals: statementsOf(spec.goals, fill),
    limits: spec.limits,
    mostFaults: spec.mostFaults,
    hint: fill(spec.hint),
    solution: choiceOf(solved(spec)),
    why: fill(spec.why),
  }
}

function blockOf(piece: Piece, runs: Runs, { pieces }: Written): Block | undefined {
  if ('markdown' in piece)
    return piece.kind === 'heading' ? undefined : { kind: piece.kind, markdown: filled(piece.markdown, runs) }
  const fill: Fill = (text) => filled(text, runs, piece.id)
  const run = runs.get(piece.id)!
  switch (piece.kind) {
    case 'run':
      return undefined
    case 'figure':
      return figureOf(piece, run, fill, pieces.filter(({ kind }) => kind === 'figure').indexOf(piece) + 1)
    case 'challenge':
      return challengeOf(piece, run, fill)
    case 'libraries': {
      const rows = Object.entries(piece.spec).map(([name, { version, source, says }]) => {
        return { name, version, sources: [source].flat(), says }
      })
      return { kind: piece.kind, rows }
    }
  }
}

function sectionsOf(written: Written, runs: Runs): Section[] {
  const sections: { heading?: string; blocks: Block[] }[] = [{ blocks: [] }]
  for (const piece of written.pieces) {
    if (piece.kind === 'heading') sections.push({ heading: piece.markdown, blocks: [] })
    try {
      const block = blockOf(piece, runs, written)
      if (block) sections.at(-1)!.blocks.push(block)
    } catch (error) {
      throw errorIn('id' in piece ? piece.id : piece.markdown.slice(0, 40), error)
    }
  }
  return sections
}

export function makeLesson({ en, zh }: WrittenLesson, runs: Runs): MadeLesson {
  return { en: sectionsOf(en, runs), zh: sectionsOf(zh, runs) }
}

function questionsIn(block: Block): Question[] {
  const statements =
    block.kind === 'figure' ? block.prediction?.options : block.kind === 'challenge' ? block.goals : []
  return statements?.map((statement) => statement.if) ?? []
}

/** The page's module. It has the questions as functions and no answers: the reader's own run gives those. */
async function moduleOf(id: string, files: LessonFiles): Promise<string> {
  const written = readLesson(id, files)
  const runs = await runsOf(written.en)
  const lesson = makeLesson(written, runs)
  const [{ readings }] = [...runs.values()] as [LessonRun]
  const answerers = [...new Set(lesson.en.flatMap(({ blocks }) => blocks.flatMap(questionsIn)))].map(
    (question) => `${JSON.stringify(question)}: ${answererSource(question, readings)}`,
  )
  return `export const LESSON = ${JSON.stringify(lesson)}\nexport const ANSWERERS = { ${answerers.join(',\n')} }`
}

/** What the build calls, with each lesson's files by its id. */
export async function makeModules(course: Record<string, LessonFiles>): Promise<Record<string, string>> {
  const modules: Record<string, string> = {}
  for (const [id, files] of Object.entries(course)) {
    modules[id] = await moduleOf(id, files).catch((error: unknown) => {
      throw errorIn(`Lesson ${id}`, error)
    })
  }
  return modules
}
