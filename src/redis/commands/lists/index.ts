import type { CommandSpec } from '../spec.ts'

export const LIST_FAMILY: readonly CommandSpec[] = []
