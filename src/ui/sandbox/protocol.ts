import type { CodeTask } from '../../explore/own-code/task.ts'
import type { Library } from '../../own-code/portable/imports.ts'
import type { Job } from '../../source/job.ts'
import type { ConsoleRequest } from '../panels/console/protocol.ts'

export type Question =
  | { readonly kind: 'describe' }
  | { readonly kind: 'run'; readonly job: Job }
  | { readonly kind: 'search'; readonly job: Job; readonly task: CodeTask }
  | { readonly kind: 'console'; readonly request: ConsoleRequest }

/** A sandbox's first message. It serves this program and no other. */
export interface Opening {
  readonly text: string
  readonly libraries: Partial<Record<Library, string>>
}

/** What a sandbox says. The program shares its thread, so the page believes none of it unchecked. */
export type Report =
  /** `isChore` asks for patience until the next report, for work in which the program has no turn. */
  | { readonly kind: 'alive'; readonly simulatedMs?: number; readonly isChore?: boolean }
  | { readonly kind: 'done' | 'failed'; readonly json: string }
  | { readonly kind: 'stopped'; readonly cause: 'too-long' | 'too-much-memory' }
