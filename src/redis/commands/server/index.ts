import type { CommandSpec } from '../spec.ts'
import { CLIENT_COMMANDS } from './client.ts'
import { commandCommands, type Table } from './command.ts'
import { CONFIG_COMMANDS } from './config.ts'
import { CONNECTION_COMMANDS } from './connection.ts'
import { DIAGNOSTIC_COMMANDS } from './diagnostics.ts'
import { INFO_COMMANDS } from './info.ts'
import { PERSISTENCE_COMMANDS } from './persistence.ts'
import { SERVER_COMMANDS } from './server.ts'

export function serverCommands(table: Table): CommandSpec[] {
  return [
    ...CONNECTION_COMMANDS,
    ...CLIENT_COMMANDS,
    ...CONFIG_COMMANDS,
    ...INFO_COMMANDS,
    ...SERVER_COMMANDS,
    ...PERSISTENCE_COMMANDS,
    ...DIAGNOSTIC_COMMANDS,
    ...commandCommands(table),
  ]
}
