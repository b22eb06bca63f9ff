import type { CommandSpec } from '../spec.ts'

export const HYPERLOGLOG_FAMILY: readonly CommandSpec[] = []
