import type { CommandSpec } from '../spec.ts'

export const SORTED_SET_FAMILY: readonly CommandSpec[] = []
