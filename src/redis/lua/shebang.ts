import type { Bytes } from '../../resp/bytes.ts'
import type { ErrorReply } from '../../resp/reply.ts'
import { splitArguments } from '../../resp/split-arguments.ts'
import { err } from '../errors.ts'

const FLAGS = ['no-writes', 'allow-oom', 'allow-stale', 'no-cluster', 'allow-cross-slot-keys'] as const
const FLAGS_OPTION = 'flags='
type Flag = (typeof FLAGS)[number]

/** Undefined for a script with no `#!` line, which is judged call by call, as before Redis 7.0. */
export type ScriptFlags = readonly Flag[] | undefined

export function readShebang(source: Bytes): ScriptFlags | ErrorReply {
  if (!source.startsWith('#!')) return undefined
  // oxlint-disable-next-line no-control-regex -- Redis looks for the end of the line in a C string.
  const line = /^[^\0\n]*(?=\n)/.exec(source)?.[0]
  if (line === undefined) return err('Invalid script shebang')
  const [engine, ...options] = splitArguments(line) ?? []
  if (engine === undefined) return err('Invalid engine in script shebang')
  if (engine !== '#!lua') return err(`Unexpected engine in script shebang: ${engine}`)
  const flags: Flag[] = []
  for (const option of options) {
    if (!option.startsWith(FLAGS_OPTION)) return err(`Unknown lua shebang option: ${option}`)
    for (const name of option === FLAGS_OPTION ? [] : option.slice(FLAGS_OPTION.length).split(',')) {
      const flag = FLAGS.find((each) => each === name)
      if (!flag) return err(`Unexpected flag in script shebang: ${name}`)
      flags.push(flag)
    }
  }
  return flags
}

/** The line break stays, and with it the line numbers. */
export function withoutShebang(source: Bytes): Bytes {
  return source.replace(/^#![^\n]*/, '')
}
