import type { Params } from '../../../scenario/scenario.ts'

export const params = {
  keys: { default: 1000, min: 1, max: 20_000, unit: 'count' },
  ttlMs: { default: 10_000, min: 1, max: 600_000, unit: 'ms' },
  attacksPerSecond: { default: 1500, min: 1, max: 5000, unit: 'perSecond' },
  absentIds: { default: 100, min: 1, max: 1_000_000, unit: 'count' },
  malformedShare: { default: 0.2, min: 0, max: 1, unit: 'ratio' },
  nullTtlMs: { default: 5000, min: 1, max: 600_000, unit: 'ms' },
  filterBits: { default: 10_000, min: 1, max: 1_000_000, unit: 'count' },
  requestsPerSecond: { default: 500, min: 1, max: 5000, unit: 'perSecond' },
  durationMs: { default: 8000, min: 1, max: 30_000, unit: 'ms' },
  dbConnections: { default: 10, min: 1, max: 10_000, unit: 'count' },
  dbQueryMs: { default: 20, min: 1, max: 3000, unit: 'ms' },
  timeoutMs: { default: 1000, min: 1, max: 3000, unit: 'ms' },
} as const

export type Name = keyof typeof params
export type Given = Params<Name>
