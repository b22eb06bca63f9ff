import { resolveSetup, type Setup } from '../../scenario/setup.ts'
import { jobOf, setupOf, type Job } from '../../source/job.ts'
import type { Outline } from '../outline.ts'
import type { Bundle } from './bundle.ts'
import { bundleOf, scenarioOfBundle } from './load-file.ts'

/** A job of any kind, for a thread or a process of the command line's own. It is JSON, and must never come from a web page. */
export interface PortableJob extends Job {
  readonly bundle?: Bundle
}

export function portableJobOf(setup: Setup): PortableJob {
  return { ...jobOf(setup), bundle: bundleOf(setup.scenario) }
}

/** Neither bundles the file nor reads its definition again. The setup compiles its code once, for all of its runs. */
export async function setupOfPortable({ bundle, ...job }: PortableJob): Promise<Setup> {
  if (!bundle || !('ownCode' in job.source)) return setupOf(job)
  return resolveSetup(scenarioOfBundle(bundle, job.source.ownCode as Outline), job)
}
