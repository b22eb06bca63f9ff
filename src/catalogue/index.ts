import { InputError } from '../scenario/input-error.ts'
import type { Scenario } from '../scenario/scenario.ts'

// Each scenario is its own chunk, fetched when it is opened.
const LOADERS = new Map<string, () => Promise<{ scenario: Scenario }>>([
  ['lock-loss', () => import('./headline/lock-loss/scenario.ts')],
  ['avalanche', () => import('./headline/avalanche/scenario.ts')],
  ['bloom-false-positive', () => import('./headline/bloom-false-positive/scenario.ts')],
  ['stale-read', () => import('./replication/stale-read/scenario.ts')],
  ['sentinel-failover', () => import('./replication/sentinel-failover/scenario.ts')],
  ['split-brain', () => import('./replication/split-brain/scenario.ts')],
  ['resync', () => import('./replication/resync/scenario.ts')],
  ['persistence', () => import('./replication/persistence/scenario.ts')],
  ['power-cut', () => import('./replication/power-cut/scenario.ts')],
  ['master-restart', () => import('./replication/master-restart/scenario.ts')],
  ['cluster-slots', () => import('./replication/cluster-slots/scenario.ts')],
  ['cluster-reshard', () => import('./replication/cluster-reshard/scenario.ts')],
  ['cluster-failover', () => import('./replication/cluster-failover/scenario.ts')],
])

export const SCENARIO_IDS: readonly string[] = [...LOADERS.keys()]

export async function loadScenario(id: string): Promise<Scenario> {
  const load = LOADERS.get(id)
  if (!load) throw new InputError('unknown-scenario', { name: id, allowed: SCENARIO_IDS.join(', ') })
  return (await load()).scenario
}
