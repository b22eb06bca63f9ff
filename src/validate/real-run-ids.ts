import type { Trace } from '../trace/trace.ts'

/** The run id of each life of each real node. Of two equal replicas Sentinel promotes the one with the lesser id. */
export function realRunIds(trace: Trace): Map<string, string[]> {
  const ids = new Map<string, string[]>()
  for (const { lane, detail } of trace.facts('run-id')) {
    if (!ids.has(lane)) ids.set(lane, [])
    ids.get(lane)![Number(detail.restarts)] = String(detail.runId)
  }
  return ids
}
