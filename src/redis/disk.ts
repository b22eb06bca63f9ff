import type { Host } from '../sim/host.ts'
import type { Config } from './config/config.ts'
import type { Files } from './persistence/files.ts'
import type { Address } from './replication/protocol.ts'

/** What a node's next start finds. */
export interface Disk {
  files?: Files
  /** Written by CONFIG REWRITE. It then takes the place of the start-up options. */
  configFile?: { readonly config: Config; readonly master: Address | undefined }
}

const DISKS = new WeakMap<Host, Disk>()

/** A disk belongs to the host, so it outlives the process and ends with the run. */
export function diskOf(host: Host): Disk {
  let disk = DISKS.get(host)
  if (!disk) DISKS.set(host, (disk = {}))
  return disk
}
