import { err } from '../../errors.ts'
import type { CommandFlag, CommandSpec } from '../spec.ts'
import { QUICK } from './flags.ts'

const DISABLED = err('This instance has cluster support disabled')
const run = (): typeof DISABLED => DISABLED

function subcommands(flags: CommandFlag[], arities: Record<string, number>): CommandSpec[] {
  return Object.entries(arities).map(([name, arity]) => ({ name: `cluster|${name}`, arity, flags, run }))
}

/** What a server that is not part of a cluster says to a cluster client. */
export const CLUSTER_COMMANDS: readonly CommandSpec[] = [
  { name: 'asking', arity: 1, flags: ['fast'], run },
  { name: 'readonly', arity: 1, flags: QUICK, run },
  { name: 'readwrite', arity: 1, flags: QUICK, run },
  ...subcommands(['admin', 'stale', 'no_async_loading'], {
    addslots: -3,
    addslotsrange: -4,
    bumpepoch: 2,
    delslots: -3,
    delslotsrange: -4,
    failover: -2,
    flushslots: 2,
    forget: 3,
    meet: -4,
    replicate: 3,
    saveconfig: 2,
    'set-config-epoch': 3,
    setslot: -4,
  }),
  ...subcommands(['admin', 'stale'], { 'count-failure-reports': 3, replicas: 3, slaves: 3 }),
  ...subcommands(['stale'], {
    countkeysinslot: 3,
    getkeysinslot: 4,
    info: 2,
    keyslot: 3,
    links: 2,
    myid: 2,
    nodes: 2,
    shards: 2,
    slots: 2,
  }),
  ...subcommands(['loading', 'stale'], { help: 2 }),
  ...subcommands(['admin', 'noscript', 'stale'], { reset: -2 }),
]
