// Importing this file completes the table. A page fetches it only for a run that needs it.
import { CLUSTER_COMMANDS } from './cluster/index.ts'
import { GEO_FAMILY } from './geo/index.ts'
import { HYPERLOGLOG_FAMILY } from './hyperloglog/index.ts'
import { STREAM_FAMILY } from './streams/index.ts'
import { addCommands } from './table.ts'

/** Every command that is modelled, by family. */
export const FAMILIES = addCommands({
  geo: GEO_FAMILY,
  streams: STREAM_FAMILY,
  hyperloglog: HYPERLOGLOG_FAMILY,
  server: CLUSTER_COMMANDS,
})

export const COMMANDS = Object.values(FAMILIES).flat()
