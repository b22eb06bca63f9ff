import type { CommandSpec } from '../spec.ts'

export const SET_FAMILY: readonly CommandSpec[] = []
