import type { Answer } from '../../../model/console.ts'
import type { Command } from '../../../resp/reply.ts'
import type { Language } from '../../../scenario/text/phrase.ts'
import type { Job } from '../../../source/job.ts'

/** A moment of a run. */
export interface RunMoment {
  readonly job: Job
  readonly atUs: number
}

/** A worker serves one moment, which comes with its first request. */
export interface ConsoleRequest {
  readonly moment?: RunMoment
  readonly node: string
  readonly command: Command
}

interface Printed extends Omit<Answer, 'replies'> {
  readonly text: string
  readonly isCut: boolean
  /** Where a command of a later Redis or a module comes from. */
  readonly note: Record<Language, string | undefined>
}

export type ConsoleNews =
  | { readonly kind: 'progress'; readonly simulatedMs: number }
  | { readonly kind: 'answer'; readonly printed: Printed }
  | { readonly kind: 'failed'; readonly message: string }
