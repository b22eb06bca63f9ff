import type { CommandSpec } from './spec.ts'

/** The HELP of a command with subcommands. `forms` are their synopses. */
export function helpCommand(container: string, forms: readonly string[]): CommandSpec {
  const heading = `${container.toUpperCase()} <subcommand> [<arg> [value] [opt] ...]. Subcommands are:`
  const reply = [heading, ...forms, 'HELP'].map((status) => ({ status }))
  return {
    name: `${container}|help`,
    arity: 2,
    flags: ['loading', 'stale'],
    differs: 'Lists the forms without their descriptions.',
    run: () => reply,
  }
}
