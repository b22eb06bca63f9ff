import type { CommandSpec } from '../spec.ts'
import { EXPIRE_COMMANDS } from './expire.ts'
import { KEY_COMMANDS } from './keys.ts'
import { OBJECT_COMMANDS } from './object.ts'
import { SORT_COMMANDS } from './sort.ts'
import { TRANSFER_COMMANDS } from './transfer.ts'

export const KEY_FAMILY: readonly CommandSpec[] = [
  ...EXPIRE_COMMANDS,
  ...KEY_COMMANDS,
  ...OBJECT_COMMANDS,
  ...SORT_COMMANDS,
  ...TRANSFER_COMMANDS,
]
