import type { CommandSpec } from '../spec.ts'

export const STREAM_FAMILY: readonly CommandSpec[] = []
