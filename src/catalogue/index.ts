import { InputError } from '../scenario/input-error.ts'
import type { Scenario } from '../scenario/scenario.ts'

/** Every scenario, in order. Each is `<group>/<id>/scenario.ts`, or a script in `recipes/scripts/<id>/`. */
export const GROUPS = {
  headline: ['lock-loss', 'avalanche', 'bloom-false-positive'],
  locks: [
    'lock-no-expiry',
    'lock-wrong-release',
    'lock-lease-overrun',
    'lock-pause',
    'lock-clock-skew',
    'server-clock-jump',
    'lock-getset-race',
    'redlock-restart',
    'lock-reentrant',
    'lock-contention',
    'lock-evicted',
    'oversell',
    'scheduled-job',
    'idempotency',
  ],
  caches: [
    'breakdown',
    'penetration',
    'cache-outage',
    'double-write',
    'invalidation-lost',
    'db-replica-lag',
    'spring-cache',
    'serializer',
    'key-collision',
    'cache-pollution',
    'client-side-cache',
  ],
  memory: ['expiry', 'eviction'],
  replication: [
    'stale-read',
    'sentinel-failover',
    'split-brain',
    'resync',
    'persistence',
    'power-cut',
    'master-restart',
    'cluster-slots',
    'cluster-reshard',
    'cluster-failover',
  ],
  operations: [
    'connection-pool',
    'slow-command',
    'pipelining',
    'lua-no-rollback',
    'busy-script',
    'restart-loading',
    'disk-full',
    'output-buffer',
  ],
  libraries: ['resend-twice', 'frozen-master', 'offline-queue', 'subscriber-gap'],
  recipes: [
    'counter',
    'rate-limit',
    'delay-queue',
    'message-queue',
    'unique-visitors',
    'latest-items',
    'leaderboard',
    'time-range',
    'shopping-cart',
    'hash-or-json',
    'likes-follows',
    'session-token',
    'sms-code',
    'sign-in-bitmap',
    'nearby',
    'pubsub-patterns',
  ],
} as const satisfies Record<string, readonly string[]>
export type Group = keyof typeof GROUPS

// Each scenario is its own chunk, fetched when it is opened.
const MODULES = import.meta.glob<Scenario>('./*/*/scenario.ts', { import: 'scenario' })
const LOADERS = new Map<string, () => Promise<Scenario>>(
  Object.entries(GROUPS).flatMap(([group, ids]) =>
    ids.map((id) => [id, MODULES[`./${group}/${id}/scenario.ts`] ?? (() => loadScriptRecipe(id))] as const),
  ),
)

async function loadScriptRecipe(id: string): Promise<Scenario> {
  const { loadRecipe } = await import('./recipes/scripts/recipe.ts')
  return loadRecipe(id)
}

export const SCENARIO_IDS: readonly string[] = [...LOADERS.keys()]

export async function loadScenario(id: string): Promise<Scenario> {
  const load = LOADERS.get(id)
  if (!load) throw new InputError('unknown-scenario', { name: id, allowed: SCENARIO_IDS.join(', ') })
  return load()
}
