import type { CommandSpec } from '../spec.ts'
import { BITFIELD_COMMANDS } from './bitfield.ts'
import { BIT_COMMANDS } from './bits.ts'
import { STRING_COMMANDS } from './strings.ts'

export const STRING_FAMILY: readonly CommandSpec[] = [
  ...BITFIELD_COMMANDS,
  ...BIT_COMMANDS,
  ...STRING_COMMANDS,
]
