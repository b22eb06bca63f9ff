import type { CommandSpec } from '../spec.ts'
import { ADD_COMMANDS } from './add.ts'
import { COMBINE_COMMANDS } from './combine.ts'
import { MEMBER_COMMANDS } from './members.ts'
import { POP_COMMANDS } from './pops.ts'
import { RANGE_COMMANDS } from './ranges.ts'

export const SORTED_SET_FAMILY: readonly CommandSpec[] = [
  ...ADD_COMMANDS,
  ...MEMBER_COMMANDS,
  ...RANGE_COMMANDS,
  ...COMBINE_COMMANDS,
  ...POP_COMMANDS,
]
