import type { CommandSpec } from '../spec.ts'
import { PLACE_COMMANDS } from './places.ts'
import { SEARCH_COMMANDS } from './search.ts'

export const GEO_FAMILY: readonly CommandSpec[] = [...PLACE_COMMANDS, ...SEARCH_COMMANDS]
