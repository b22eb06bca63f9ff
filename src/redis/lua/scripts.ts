import type { Bytes } from '../../resp/bytes.ts'
import { PAST_LIMIT } from '../../resp/limits.ts'
import { isError, type ErrorReply, type Reply } from '../../resp/reply.ts'
import { splitArguments } from '../../resp/split-arguments.ts'
import { err, fail } from '../errors.ts'
import type { RedisNode } from '../node.ts'
import type { Interpreter, Lua, Script, Stretch } from './load.ts'

const FLAGS = ['no-writes', 'allow-oom', 'allow-stale', 'no-cluster', 'allow-cross-slot-keys'] as const
const LUA_LIMITS = ['too-long-lua', 'too-large-lua'] as const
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

/** Thrown through the whole run, since a node cannot wait for the engine to load. */
export class LuaNotLoaded extends Error {
  override readonly message = 'A script reached a node that was started without the Lua engine.'
}

export interface CachedScript extends Script {
  readonly flags: ScriptFlags
}

/** A node's script cache, and the interpreter that runs what is in it. */
export class Scripts {
  /** What the cache takes. */
  bytes = 0
  private readonly node: RedisNode
  private readonly lua: Lua | undefined
  private readonly bySha = new Map<string, CachedScript>()
  private readonly bySource = new Map<Bytes, CachedScript>()
  private opened: Interpreter | undefined = undefined

  constructor(node: RedisNode, lua: Lua | undefined) {
    this.node = node
    this.lua = lua
  }

  private get interpreter(): Interpreter {
    if (!this.lua) throw new LuaNotLoaded()
    return (this.opened ??= this.lua.open())
  }

  find(sha: string): CachedScript | undefined {
    return this.bySha.get(sha)
  }

  /** Fails if the script does not compile. */
  load(source: Bytes): CachedScript {
    const cached = this.bySource.get(source)
    if (cached) return cached
    const flags = readShebang(source)
    if (isError(flags)) fail(flags)
    if (this.node.footprint.isPastLimit) fail(this.node.pastLimit('too-much-data'))
    const compiled = this.interpreter.compile(source)
    if (isError(compiled)) fail(this.reported(compiled))
    const script = { ...compiled, flags }
    this.bySha.set(script.sha, script)
    this.bySource.set(source, script)
    const bytes = source.length + script.source.length
    this.bytes += bytes
    this.node.footprint.grow(bytes)
    return script
  }

  run(...run: Parameters<Interpreter['run']>): Stretch {
    return this.interpreter.run(...run)
  }

  flush(): void {
    this.bySha.clear()
    this.bySource.clear()
    this.bytes = 0
  }

  /** The engine knows no node, so it tells of a limit by its reply. A script that returns the same words has passed none. */
  reported<Outcome extends Reply>(outcome: Outcome): Outcome {
    for (const limit of LUA_LIMITS) if (outcome === PAST_LIMIT[limit]) this.node.pastLimit(limit)
    return outcome
  }
}
