/** What a search may do to a run. `restart` is a crash that the server comes back from; `pause` and `skew` are a client's. */
export const FAULT_KINDS = ['crash', 'restart', 'partition', 'lag', 'pause', 'skew'] as const
export type FaultKind = (typeof FAULT_KINDS)[number]
