import type { FaultScope } from '../faults/kinds.ts'
import type { OwnSource } from '../own-code/own-source.ts'
import type { EventId } from '../trace/events.ts'
import type { Trace } from '../trace/trace.ts'
import type { Ruling, Violation } from './checkers/ruling.ts'
import type { Label } from './input-error.ts'
import type { Plan } from './plan.ts'
import type { Language, Phrase } from './text/phrase.ts'
import type { Wording } from './text/wording.ts'

export type Params<Name extends string = string> = Readonly<Record<Name, number>>

/** Null where a run has no such figure, as when no failover happened. A name ending in `Ms` or `Rate` gives the unit. */
export type Metrics = Readonly<Record<string, number | null>>

export interface ParamSpec {
  readonly default: number
  readonly min: number
  readonly max: number
  /** A `switch` is 0 or 1, and a `ratio` has fractions. An `any` takes every finite number, and its range is only a slider's. The rest are whole. */
  readonly unit: 'ms' | 'count' | 'bytes' | 'switch' | 'perSecond' | 'ratio' | 'any'
}

export interface Variant<Name extends string = string> {
  readonly defaults?: Partial<Params<Name>>
  /** Defaults that follow from the other parameters, as the user has set them. */
  derive?(params: Params<Name>): Partial<Params<Name>>
  /** Whether its name and summary are true of these values. By default they are while its `defaults` are unchanged. */
  isDescribedAt?(params: Params<Name>): boolean
  /** What its processes run, if it has any. */
  readonly program?: OwnSource
  /** Parameters that have no bearing on this variant. The page hides them. */
  readonly ignores?: readonly Name[]
  /** Refuses values that are each in range but together too much, by throwing an `InputError`. */
  checkLimits?(params: Params<Name>, labelOf: (name: Name) => Label): void
  plan(params: Params<Name>): Plan
}

/** A sentence of the story, tied to the events that it tells of. */
export interface Beat extends Phrase {
  readonly atUs: number
  readonly events: readonly EventId[]
}

/** A few words on the timeline: beside one event, or over a stretch of some lanes. One of no length is a line. */
export type Annotation = Phrase & { readonly tone: 'plain' | 'warning' | 'violation' } & (
    | { readonly event: EventId }
    | { readonly lanes: readonly string[]; readonly fromUs: number; readonly toUs: number }
  )

export interface Milestone {
  /** What is compared. */
  readonly name: string
  /** The page's words for a name that is built from values. A fixed name is its own key. */
  readonly phrase?: Phrase
  readonly atUs: number
}

/** Two figures agree when they differ by no more than `absolute` plus `relative` times the real one. */
export interface Tolerance {
  readonly absolute: number
  readonly relative: number
}

/** A metric that is not compared, and why. The page and the command line show the reason. */
export interface Exemption {
  readonly exempt: Wording
}

/** What a real run must share with the model's, besides the verdict, the kinds of violation, progress and the metrics. */
export type Validation<Name extends string = string> = {
  /** Smaller values, for a real run to end soon. Both worlds use them, unless the user sets a value or adds a fault. */
  readonly params?: Params
  /** By metric. One that is not named here must be equal in both runs. `tolerances.ts` has the usual causes. */
  tolerances?(params: Params<Name>): Readonly<Record<string, Tolerance | Exemption>>
} &
  /** A script's replies are paired by line, and may differ where Redis leaves them open. */
  (
    | { readonly level: 'exact'; readonly isScript?: true }
    | {
        readonly level: 'outcome'
        milestones(trace: Trace): Milestone[]
        /** Where a violation is, if that must be the same too. */
        readonly placeOf?: (violation: Violation) => string
      }
    | { readonly level: 'statistical' }
  )

/** The main picture of a scenario's page. */
export type Picture =
  | { readonly kind: 'timeline' }
  | {
      readonly kind: 'load'
      /** Adds a chart of when the keys with this prefix expire. */
      readonly keyPrefix?: string
      /** A client's pool of connections, to chart in place of the database. */
      pool?(params: Params): { connections: number; holdMs: number; timeoutMs: number }
    }
  | { readonly kind: 'bloom' }
  /** A script's text, beside the data that it changes. */
  | { readonly kind: 'recipe'; readonly source: string }
  | { readonly kind: 'expiry' }
  | { readonly kind: 'eviction' }

/** Templates: see `fill`. */
export interface ScenarioText {
  readonly title: string
  readonly summary: string
  readonly invariant: string
  /** Why the scenario's `unfair` kinds of fault are beside its point. */
  readonly unfair?: string
  /** `summary` says what the variant tries, and `caveat` what it costs or when it fails. */
  readonly variants: Readonly<Record<string, { name: string; summary: string; caveat: string }>>
  readonly params: Readonly<Record<string, string>>
  readonly metrics: Readonly<Record<string, string>>
  /** Beats, annotations, reasons for `unknown`, `stalled`, and a `.title` and `.detail` for `holds` and each kind of violation. */
  readonly phrases: Readonly<Record<string, string>>
}

export interface Run<Name extends string = string> {
  readonly trace: Trace
  readonly params: Params<Name>
}

/** A database row from a moment on. */
export interface RowState {
  readonly atUs: number
  readonly row: string
  readonly value: number
  readonly writer?: string
}

export interface JudgedRun<Name extends string = string> extends Run<Name> {
  readonly violations: readonly Violation[]
}

/** What runs: a scenario of the catalogue, a script's text, or a user's own file. `scenarioOf`, in `src/source`, loads it. */
export type Source = { readonly scenarioId: string } | { readonly script: string } | OwnSource

/** Whatever reads a run gets its trace and parameters, and never the variant: no outcome can come from a name. */
export interface Scenario<Name extends string = string> {
  readonly id: string
  /** What `scenarioOf` loaded it from. By default, the catalogue's scenario of this id. */
  readonly source?: Source
  /** The ids of a few scenarios to read next. */
  readonly related: readonly string[]
  readonly params: Readonly<Record<Name, ParamSpec>>
  /** The first is the default. */
  readonly variants: Readonly<Record<string, Variant<Name>>>
  check(run: Run<Name>): Ruling
  /** Doing nothing is no fix: whether the work got done. */
  madeProgress(run: Run<Name>): boolean
  metrics(run: JudgedRun<Name>): Metrics
  /**
   * What is this scenario's own: `story/shared.ts` adds faults, failovers and a run cut short. A beat whose event did
   * not happen is left undefined, and is not told.
   */
  story(run: JudgedRun<Name>): (Beat | undefined)[]
  annotations?(run: JudgedRun<Name>): Annotation[]
  /** For the Keys panel: what became of the rows of a database that is not audited. */
  rowStates?(run: Run<Name>): RowState[]
  /** Kinds of fault that a search leaves out unless asked. The text's `unfair` gives any reason that is not a stock one. */
  readonly unfair?: readonly FaultScope[]
  /** The clients whose programs may run twice without misleading `check`. A restart of any other leaves a run unknown. */
  readonly restartable?: readonly string[]
  readonly picture: Picture
  /** The page sets every variant's metrics side by side, as it does for any load. */
  readonly comparesMetrics?: true
  readonly validation: Validation<Name>
  readonly text: Readonly<Record<Language, ScenarioText>>
}
