import * as v from 'valibot'
import { OwnSourceSchema } from '../own-code/own-source.ts'
import type { Job } from './job.ts'

/** For a job from a file or a request. It stands apart so that an embed loads no schemas. */
export const JobSchema: v.GenericSchema<Job> = v.object({
  source: v.union([
    v.strictObject({ scenarioId: v.string() }),
    v.strictObject({ script: v.string() }),
    OwnSourceSchema,
  ]),
  variant: v.string(),
  seed: v.number(),
  params: v.record(v.string(), v.number()),
  faults: v.array(v.string()),
  settings: v.optional(v.array(v.string())),
})
