import * as v from 'valibot'
import { packTrace } from '../trace/packed.ts'
import type { TraceData } from '../trace/trace.ts'
import { SavedRunSchema, UnixMs } from './saved-run.ts'

const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0))

/** What `faultline resp --save` writes. Its clients were programs outside Faultline, so it has no job and no verdict. */
export const SavedSessionSchema = v.object({
  ...v.pick(SavedRunSchema, ['format', 'version', 'trace']).entries,
  session: v.object({
    topology: v.picklist(['single', 'sentinel', 'cluster']),
    startUnixMs: UnixMs,
    commands: Count,
    connections: Count,
    isCutShort: v.boolean(),
  }),
})
export type SavedSession = v.InferOutput<typeof SavedSessionSchema>

export function saveSession(session: SavedSession['session'], trace: TraceData): SavedSession {
  return { format: 'faultline-run', version: 2, session, trace: packTrace(trace) }
}
