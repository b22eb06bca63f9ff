import type { ClientProcess } from './process/process.ts'

/** The global through which instrumented code reports its lines: its process's `Calls`. */
export const REPORTER = '__lines'

/** A line of one of the user's own files. */
export interface Place {
  /** From the folder of the scenario's file, with `/`, so that a trace is the same wherever the project is. */
  readonly file: string
  readonly line?: number
}

/** A user's file with all that it imports, ready to run, and what the runtime needs of the engine that runs it. */
export interface Code {
  /** The file, as its user named it. */
  readonly path: string
  /** The same file, as a `Place` names it. */
  readonly name: string
  /** Evaluates a fresh copy of every module, on this process's timers and sockets. Gives the file's default export. */
  load(process: ClientProcess): Promise<unknown>
  /**
   * Runs `work` as one callback of an event loop, and settles once the promises and ticks that it set off have run.
   * `onUncaught` hears what would end a Node process meanwhile.
   */
  turn(
    process: ClientProcess,
    work: () => void,
    onUncaught: (error: unknown, origin: UncaughtOrigin, promise?: unknown) => void,
  ): Promise<void>
  /** Does `work`, and throws a `CodeProblem` if a process began something meanwhile that calls back outside any turn. */
  watching<Result>(work: () => Promise<Result>): Promise<Result>
  /** A message without the part of its paths that says where the project is. */
  portable(text: string): string
  /** The innermost line of the user's own in an error's stack. */
  placeOf(error: unknown): Place | undefined
  /** Hears an emitter's `error` events without counting as a listener. False if the value is no emitter. */
  watchErrors(value: object, onError: (error: unknown) => void): boolean
}

export type UncaughtOrigin = 'uncaughtException' | 'unhandledRejection'
