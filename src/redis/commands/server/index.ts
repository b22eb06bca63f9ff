import type { CommandSpec } from '../spec.ts'
import { CONNECTION_COMMANDS } from './connection.ts'
import { INFO_COMMANDS } from './info.ts'
import { SERVER_COMMANDS } from './server.ts'

export const SERVER_FAMILY: readonly CommandSpec[] = [
  ...CONNECTION_COMMANDS,
  ...INFO_COMMANDS,
  ...SERVER_COMMANDS,
]
