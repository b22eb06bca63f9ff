import type { Params } from '../../../scenario/scenario.ts'

export const params = {
  keys: { default: 500, min: 1, max: 1_000_000, unit: 'count' },
  ttlMs: { default: 4000, min: 1, max: 3_600_000, unit: 'ms' },
  jitterMs: { default: 4000, min: 0, max: 3_600_000, unit: 'ms' },
  requestsPerSecond: { default: 2000, min: 1, max: 100_000, unit: 'perSecond' },
  durationMs: { default: 8000, min: 1, max: 600_000, unit: 'ms' },
  dbConnections: { default: 10, min: 1, max: 100_000, unit: 'count' },
  dbQueryMs: { default: 20, min: 1, max: 60_000, unit: 'ms' },
  timeoutMs: { default: 1000, min: 1, max: 10_000, unit: 'ms' },
} as const

export type Name = keyof typeof params
export type Given = Params<Name>
