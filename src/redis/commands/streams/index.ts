import type { CommandSpec } from '../spec.ts'
import { ADD_COMMANDS } from './add.ts'
import { CLAIM_COMMANDS } from './claim.ts'
import { ENTRY_COMMANDS } from './entries.ts'
import { GROUP_COMMANDS } from './groups.ts'
import { INFO_COMMANDS } from './info.ts'
import { PENDING_COMMANDS } from './pending.ts'
import { READ_COMMANDS } from './read.ts'

export const STREAM_FAMILY: readonly CommandSpec[] = [
  ...ADD_COMMANDS,
  ...ENTRY_COMMANDS,
  ...READ_COMMANDS,
  ...GROUP_COMMANDS,
  ...PENDING_COMMANDS,
  ...CLAIM_COMMANDS,
  ...INFO_COMMANDS,
]
