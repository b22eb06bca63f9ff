import type { Rules } from './rule.ts'

export const STREAM_RULES: Rules = {}
