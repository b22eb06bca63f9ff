/** What a search may do to a run. `restart` is a crash that the process comes back from. */
export const FAULT_KINDS = [
  'crash',
  'restart',
  'partition',
  'lag',
  'pause',
  'skew',
  'reset',
  'disk-full',
] as const
export type FaultKind = (typeof FAULT_KINDS)[number]

export const VICTIMS = ['clients', 'servers'] as const

/** A kind, or a kind and whom it strikes. A lag strikes clients if either end of its link is one. */
export type FaultScope = FaultKind | `${FaultKind}:${(typeof VICTIMS)[number]}`

/** Each kind with each party that a search can strike with it. */
export const TARGETED_KINDS = [
  'crash:clients',
  'crash:servers',
  'restart:clients',
  'restart:servers',
  'partition:clients',
  'partition:servers',
  'lag:clients',
  'lag:servers',
  'pause:clients',
  'pause:servers',
  'skew:clients',
  'skew:servers',
  'reset:clients',
  'disk-full:servers',
] as const satisfies readonly FaultScope[]
export type TargetedKind = (typeof TARGETED_KINDS)[number]

/** A clock that jumps breaks every lease, and a full disk every write, so a search of processes tries these only when asked. */
export const ONLY_WHEN_ASKED: readonly FaultScope[] = ['skew', 'disk-full']

export function kindOf(scope: FaultScope): FaultKind {
  return scope.split(':')[0] as FaultKind
}

export function kindsWithin(scopes: readonly FaultScope[]): TargetedKind[] {
  return TARGETED_KINDS.filter((each) => scopes.includes(each) || scopes.includes(kindOf(each)))
}

export function kindsOutside(scopes: readonly FaultScope[] = []): TargetedKind[] {
  return TARGETED_KINDS.filter((each) => !kindsWithin(scopes).includes(each))
}

/** The fewest words for `kinds`: one that strikes all whom it can goes by its bare name. */
export function scopesOf(kinds: readonly TargetedKind[]): FaultScope[] {
  const isWhole = (kind: FaultKind): boolean => kindsWithin([kind]).every((each) => kinds.includes(each))
  return [...new Set(kinds.map((each) => (isWhole(kindOf(each)) ? kindOf(each) : each)))]
}
