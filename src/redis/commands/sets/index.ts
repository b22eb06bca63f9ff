import type { CommandSpec } from '../spec.ts'
import { ALGEBRA_COMMANDS } from './algebra.ts'
import { MEMBER_COMMANDS } from './members.ts'
import { POP_COMMANDS } from './pop.ts'

export const SET_FAMILY: readonly CommandSpec[] = [...ALGEBRA_COMMANDS, ...MEMBER_COMMANDS, ...POP_COMMANDS]
