// The lines of a user's redis.conf and sentinel.conf, as part of a run's setup. `src/source/config` reads and checks them.
import { splitArguments } from '../resp/split-arguments.ts'
import type { Plan } from './plan.ts'
import type { Params, Scenario } from './scenario.ts'
import { withSetting } from './server-settings.ts'
import type { Setup } from './setup.ts'
import type { SentinelSpec, Topology } from './topology.ts'

export interface UserSetting {
  /** A Sentinel's starts with `sentinel `, and its quorum is `sentinel quorum`. */
  readonly name: string
  readonly value: string
}

export function userSettingOf(line: string): UserSetting {
  const [name = '', ...words] = splitArguments(line) ?? []
  if (name !== 'sentinel') return { name, value: words.join(' ') }
  return { name: `sentinel ${words[0] === 'monitor' ? 'quorum' : words[0]}`, value: words.at(-1) ?? '' }
}

const SENTINEL_FIELDS: Readonly<Record<string, keyof SentinelSpec>> = {
  'sentinel down-after-milliseconds': 'downAfterMs',
  'sentinel failover-timeout': 'failoverTimeoutMs',
  'sentinel parallel-syncs': 'parallelSyncs',
  'sentinel quorum': 'quorum',
  'sentinel auth-pass': 'authPass',
  'sentinel requirepass': 'requirepass',
}

/** A scenario's sentences and checkers read these from its parameters, so the setting becomes the parameter's default. */
const PARAMS = new Map([
  ['sentinel down-after-milliseconds', ['downAfterMs', 'detectMs']],
  ['sentinel quorum', ['quorum']],
  ['cluster-node-timeout', ['nodeTimeoutMs', 'detectMs']],
])

export function paramOf({ params, source }: Scenario, name: string): string | undefined {
  // A user's own parameter of such a name sets nothing on the servers.
  if (source && 'ownCode' in source) return undefined
  return PARAMS.get(name)?.find((param) => param in params)
}

/** The kind of server that a setting is for, if the topology has none. */
export function lackingFor({ nodes, sentinels, cluster }: Topology, name: string): string | undefined {
  if (name.startsWith('sentinel ')) return sentinels ? undefined : 'sentinel'
  if (name.startsWith('cluster-')) return cluster ? undefined : 'cluster'
  return nodes.length > 0 ? undefined : 'node'
}

/** The parameters that these settings give, where their ranges allow. */
export function paramsFrom(
  { scenario, variant, settings = [] }: Pick<Setup, 'scenario' | 'variant' | 'settings'>,
  usual: Params,
): Params {
  const pairs = settings.map(userSettingOf).flatMap(({ name, value }): [string, number][] => {
    const param = paramOf(scenario, name)
    if (!param || lackingFor(scenario.variants[variant]!.plan(usual).topology, name)) return []
    const { min, max } = scenario.params[param]!
    return Number(value) >= min && Number(value) <= max ? [[param, Number(value)]] : []
  })
  return Object.fromEntries(pairs)
}

/** Who sets one of these decides them all: a variant "without persistence" has no save point either. */
const FAMILIES = [
  ['save', 'appendonly', 'appendfsync'],
  ['maxmemory', 'maxmemory-policy'],
  ['min-replicas-to-write', 'min-replicas-max-lag'],
  ['hz', 'active-expire-effort'],
]

/** What any variant sets. To leave it unset may be the very point of another, so a user's file changes it in none. */
export function ownSettingsOf({ variants }: Scenario, params: Params): Set<string> {
  const names = Object.values(variants)
    .flatMap((variant) => variant.plan(params).topology.nodes)
    .flatMap(({ config = {} }) => Object.keys(config))
  return new Set(names.flatMap((name) => FAMILIES.find((family) => family.includes(name)) ?? name))
}

function withUserSetting(topology: Topology, { name, value }: UserSetting): Topology {
  const { sentinels } = topology
  if (name.startsWith('sentinel '))
    return {
      ...topology,
      sentinels: { ...sentinels!, [SENTINEL_FIELDS[name]!]: name.endsWith('pass') ? value : Number(value) },
    }
  return name === 'cluster-node-timeout'
    ? { ...topology, cluster: { nodeTimeoutMs: Number(value) } }
    : topology
}

/** Every server gets the settings that are for its kind. A node's own come on top of them. */
export function configuredBy(topology: Topology, settings: readonly UserSetting[]): Topology {
  const ofNodes = settings.filter(({ name }) => !name.startsWith('sentinel '))
  const nodes = topology.nodes.map((node) => {
    const own = Object.entries(node.config ?? {}).map(([name, value]) => ({ name, value }))
    return { ...node, config: [...ofNodes, ...own].reduce(withSetting, {}) }
  })
  return settings
    .filter(({ name }) => !lackingFor(topology, name))
    .reduce(withUserSetting, { ...topology, nodes })
}

export function withSettings(plan: Plan, { scenario, source, params, settings = [] }: Setup): Plan {
  if (settings.length === 0) return plan
  const own = 'scenarioId' in source ? ownSettingsOf(scenario, params) : undefined
  const userSettings = settings
    .map(userSettingOf)
    .filter(({ name }) => !own?.has(name) && !paramOf(scenario, name) && !lackingFor(plan.topology, name))
  return { ...plan, topology: configuredBy(plan.topology, userSettings), userSettings }
}
