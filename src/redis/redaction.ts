import type { Command } from '../resp/reply.ts'
import { keyword } from './arguments.ts'
import type { CommandSpec } from './commands/spec.ts'

const SECRET_SETTINGS = ['masterauth', 'masteruser', 'requirepass']

/** A command as the slow log and MONITOR show it: without user names and passwords. */
export function redacted({ name }: CommandSpec, args: Command): Command {
  const hide = (isSecret: (at: number) => boolean): Command =>
    args.map((word, at) => (at > 0 && isSecret(at) ? '(redacted)' : word))
  if (name === 'auth') return hide(() => args.length <= 3)
  if (name === 'config|set')
    return hide((at) => at % 2 === 1 && SECRET_SETTINGS.includes(keyword(args[at - 1]!)))
  if (name !== 'hello') return args
  return hide((at) => args.slice(Math.max(0, at - 2), at).some((word) => keyword(word) === 'auth'))
}
