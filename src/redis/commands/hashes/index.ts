import type { CommandSpec } from '../spec.ts'

export const HASH_FAMILY: readonly CommandSpec[] = []
