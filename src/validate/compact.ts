import type { Setup } from '../scenario/setup.ts'
import type { RealRun } from './validate.ts'

export function compactRun(_setup: Setup, run: RealRun): RealRun {
  return run
}
