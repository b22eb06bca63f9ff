import type { NodeSpec, SentinelSpec, Topology } from './topology.ts'

// How a run's servers are set up unlike a stock Redis 7.0. Both worlds start their servers from this, and the page and
// the docs list it. What only real servers get is in real-only-settings.ts, which an embed need not load.

export type Reason =
  | 'no-snapshots'
  | 'prompt-copy'
  | 'prompt-failover'
  | 'prompt-retry'
  | 'private'
  | 'proxied'
  | 'known-id'
  | 'events'
  | 'confined'
  | 'user'

export interface Departure {
  readonly name: string
  readonly value: string
  readonly stock: string
  readonly reason: Reason
}

/** What every data node gets in both worlds, unless its scenario or script says otherwise. */
export function nodeSettings({ cluster }: Topology): Departure[] {
  const settings: Departure[] = [
    { name: 'save', value: '', stock: '3600 1 300 100 60 10000', reason: 'no-snapshots' },
    { name: 'repl-diskless-sync-delay', value: '0', stock: '5', reason: 'prompt-copy' },
  ]
  if (!cluster) return settings
  const value = String(cluster.nodeTimeoutMs)
  return [...settings, { name: 'cluster-node-timeout', value, stock: '15000', reason: 'prompt-failover' }]
}

export function sentinelSettings({
  downAfterMs,
  failoverTimeoutMs,
  parallelSyncs,
}: SentinelSpec): Departure[] {
  return [
    { name: 'down-after-milliseconds', value: `${downAfterMs}`, stock: '30000', reason: 'prompt-failover' },
    { name: 'failover-timeout', value: `${failoverTimeoutMs}`, stock: '180000', reason: 'prompt-retry' },
    ...(parallelSyncs
      ? [{ name: 'parallel-syncs', value: `${parallelSyncs}`, stock: '1', reason: 'user' } as const]
      : []),
  ]
}

/** One more line of a node's settings. A line of these two adds to those before it, and any other replaces them. */
export function withSetting(
  config: Readonly<Record<string, string>>,
  { name, value }: { readonly name: string; readonly value: string },
): Record<string, string> {
  const { [name]: before, ...others } = config
  const adds = before !== undefined && ['rename-command', 'client-output-buffer-limit'].includes(name)
  // It goes last, since the same setting may stand before it under another name.
  return { ...others, [name]: adds ? `${before} ${value}` : value }
}

/** What a data node starts with, by the names in redis.conf. */
export function startUpSettings(topology: Topology, { config }: NodeSpec): Record<string, string> {
  return { ...Object.fromEntries(nodeSettings(topology).map(({ name, value }) => [name, value])), ...config }
}

/** These stage real processes side by side on one machine. Each server has its own values, and the model has none. */
export const REAL_ONLY_SETTINGS = [
  { name: 'bind', stock: '* -::*', reason: 'private', on: 'all' },
  { name: 'port', stock: '6379', reason: 'private', on: 'all' },
  { name: 'dir', stock: '.', reason: 'private', on: 'all' },
  { name: 'cluster-port', stock: '0', reason: 'private', on: 'cluster' },
  { name: 'bind-source-addr', stock: '', reason: 'proxied', on: 'all' },
  { name: 'replica-announce-ip', stock: '', reason: 'proxied', on: 'all' },
  { name: 'replica-announce-port', stock: '0', reason: 'proxied', on: 'all' },
  { name: 'cluster-announce-ip', stock: '', reason: 'proxied', on: 'cluster' },
  { name: 'cluster-announce-port', stock: '0', reason: 'proxied', on: 'cluster' },
  { name: 'cluster-announce-bus-port', stock: '0', reason: 'proxied', on: 'cluster' },
  { name: 'sentinel announce-ip', stock: '', reason: 'proxied', on: 'sentinel' },
  { name: 'sentinel announce-port', stock: '0', reason: 'proxied', on: 'sentinel' },
  { name: 'sentinel myid', stock: '', reason: 'known-id', on: 'sentinel' },
  { name: 'loglevel', stock: 'notice', reason: 'events', on: 'sentinel' },
  { name: 'user', stock: 'default on nopass ~* &* +@all', reason: 'confined', on: 'script' },
] as const satisfies readonly (Omit<Departure, 'value'> & { on: 'all' | 'cluster' | 'sentinel' | 'script' })[]

export type RealOnlySetting = (typeof REAL_ONLY_SETTINGS)[number]['name']
