import type { CommandSpec } from '../spec.ts'
import { END_COMMANDS } from './ends.ts'
import { INDEX_COMMANDS } from './indexes.ts'
import { MOVE_COMMANDS } from './moves.ts'
import { SEARCH_COMMANDS } from './searches.ts'

export const LIST_FAMILY: readonly CommandSpec[] = [
  ...END_COMMANDS,
  ...INDEX_COMMANDS,
  ...MOVE_COMMANDS,
  ...SEARCH_COMMANDS,
]
