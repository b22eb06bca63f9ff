import type { Rules } from './rule.ts'

export const SERVER_RULES: Rules = {}
