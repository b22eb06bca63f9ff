import type { Params } from '../../../scenario/scenario.ts'

export const params = {
  keys: { default: 200, min: 1, max: 20_000, unit: 'count' },
  crashAfterMs: { default: 1500, min: 1, max: 20_000, unit: 'ms' },
  outageMs: { default: 4000, min: 1, max: 20_000, unit: 'ms' },
  detectMs: { default: 1000, min: 500, max: 15_000, unit: 'ms' },
  localTtlMs: { default: 1000, min: 1, max: 60_000, unit: 'ms' },
  requestsPerSecond: { default: 1000, min: 1, max: 5000, unit: 'perSecond' },
  durationMs: { default: 9000, min: 1, max: 30_000, unit: 'ms' },
  dbConnections: { default: 8, min: 1, max: 10_000, unit: 'count' },
  dbQueryMs: { default: 20, min: 1, max: 3000, unit: 'ms' },
  timeoutMs: { default: 1000, min: 1, max: 3000, unit: 'ms' },
} as const

export type Name = keyof typeof params
export type Given = Params<Name | 'ttlMs'>
