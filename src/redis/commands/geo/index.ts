import type { CommandSpec } from '../spec.ts'

export const GEO_FAMILY: readonly CommandSpec[] = []
