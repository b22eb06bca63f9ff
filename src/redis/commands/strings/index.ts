import type { CommandSpec } from '../spec.ts'
import { BITFIELD_COMMANDS } from './bitfield.ts'
import { BIT_COMMANDS } from './bits.ts'
import { COUNTER_COMMANDS } from './counters.ts'
import { LCS_COMMANDS } from './lcs.ts'
import { RANGE_COMMANDS } from './ranges.ts'
import { STRING_COMMANDS } from './strings.ts'

export const STRING_FAMILY: readonly CommandSpec[] = [
  ...BITFIELD_COMMANDS,
  ...BIT_COMMANDS,
  ...COUNTER_COMMANDS,
  ...LCS_COMMANDS,
  ...RANGE_COMMANDS,
  ...STRING_COMMANDS,
]
