import { CLUSTER_COMMANDS } from './cluster/cluster.ts'
import { GEO_FAMILY } from './geo/geo.ts'
import { HYPERLOGLOG_FAMILY } from './hyperloglog/hyperloglog.ts'
import type { CommandSpec } from './spec.ts'
import { STREAM_FAMILY } from './streams/streams.ts'

/** The commands that few runs send, by the family that they join. */
export const RARE_FAMILIES: Readonly<Record<string, readonly CommandSpec[]>> = {
  geo: GEO_FAMILY,
  streams: STREAM_FAMILY,
  hyperloglog: HYPERLOGLOG_FAMILY,
  server: CLUSTER_COMMANDS,
}
