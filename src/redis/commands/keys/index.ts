import type { CommandSpec } from '../spec.ts'
import { EXPIRE_COMMANDS } from './expire.ts'
import { KEY_COMMANDS } from './keys.ts'

export const KEY_FAMILY: readonly CommandSpec[] = [...EXPIRE_COMMANDS, ...KEY_COMMANDS]
