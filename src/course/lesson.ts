import type { Language } from '../scenario/text/phrase.ts'
import type { Job } from '../source/job.ts'
import type { FigurePicture } from './picture-parts.ts'
import type { Readings } from './readings.ts'

// A lesson as the page gets it. Its texts are Markdown, with the numbers of its runs filled in.

/** A JavaScript expression over a run's `Readings`. */
export type Question = string
export type Answerers = Readonly<Record<Question, (readings: Readings) => unknown>>

/** Words, and the question that says whether they are true of a run. */
export interface Statement {
  readonly id: string
  readonly say: string
  readonly if: Question
}

export interface Step {
  readonly atUs: number
  readonly say: string
}

export interface Prediction {
  /** The index of the step at which the figure waits for the reader's pick. The next step settles it. */
  readonly step: number
  readonly ask: string
  readonly options: readonly Statement[]
  readonly why: string
}

/** What the lesson chose, as an address holds it. A parameter that is not named follows the variant. */
export interface Choice {
  readonly variant?: string
  readonly seed?: string
  readonly params: Readonly<Record<string, string>>
  readonly faults: readonly string[]
}

interface Exhibit {
  readonly id: string
  readonly job: Job
  readonly choice: Choice
  readonly caption: string
  readonly picture: FigurePicture
  readonly parts?: readonly string[]
  readonly lanes?: readonly string[]
  readonly showsKeys: boolean
  /** The parameters and variants that the reader may change, and the metrics that show the effect. */
  readonly controls: readonly string[]
  readonly variants: readonly string[]
  readonly metrics: readonly string[]
}

export interface Figure extends Exhibit {
  readonly kind: 'figure'
  readonly number: number
  readonly fromUs: number
  readonly toUs: number
  readonly steps: readonly Step[]
  readonly prediction?: Prediction
  readonly showsVerdict: boolean
}

export interface Challenge extends Exhibit {
  readonly kind: 'challenge'
  readonly task: string
  /** Where the cursor stands at first, if not where a scenario's page has it. */
  readonly openingUs?: number
  readonly goals: readonly Statement[]
  readonly limits: Readings['limits']
  readonly mostFaults: number
  readonly hint: string
  readonly solution: Choice
  readonly why: string
}

export interface LibraryDefault {
  readonly name: string
  readonly version: string
  /** Paths in the library's repository. */
  readonly sources: readonly string[]
  readonly says: string
}

export type Block =
  | { readonly kind: 'prose' | 'recap'; readonly markdown: string }
  | { readonly kind: 'libraries'; readonly rows: readonly LibraryDefault[] }
  | Figure
  | Challenge

export interface Section {
  /** Absent for what comes before the first. */
  readonly heading?: string
  readonly blocks: readonly Block[]
}

export type MadeLesson = Readonly<Record<Language, readonly Section[]>>

/** What is known of a lesson without running it. */
export interface Outline {
  readonly id: string
  readonly order: number
  /** The scenarios that its figures run. */
  readonly scenarios: readonly string[]
  /** The ids of the figures that ask. */
  readonly predictions: readonly string[]
  readonly text: Readonly<
    Record<
      Language,
      { title: string; goal: string; searches: readonly string[]; headings: readonly string[] }
    >
  >
}
