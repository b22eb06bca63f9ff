import type { CommandSpec } from '../spec.ts'
import { READ_COMMANDS } from './reads.ts'
import { WRITE_COMMANDS } from './writes.ts'

export const HASH_FAMILY: readonly CommandSpec[] = [...READ_COMMANDS, ...WRITE_COMMANDS]
