import type { Bytes } from '../../resp/bytes.ts'
import { isError } from '../../resp/reply.ts'
import { err, fail } from '../errors.ts'
import type { Interpreter, Lua, Script } from './load.ts'
import { readShebang, type ScriptFlags } from './shebang.ts'

const NO_LUA = err('this node was started without the Lua engine')

export interface CachedScript extends Script {
  readonly flags: ScriptFlags
}

/** A node's script cache, and the interpreter that runs what is in it. */
export class Scripts {
  private readonly lua: Lua | undefined
  private readonly bySha = new Map<string, CachedScript>()
  private readonly bySource = new Map<Bytes, CachedScript>()
  private opened: Interpreter | undefined = undefined

  constructor(lua: Lua | undefined) {
    this.lua = lua
  }

  get interpreter(): Interpreter {
    return (this.opened ??= this.lua?.open() ?? fail(NO_LUA))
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
    const compiled = this.interpreter.compile(source)
    if (isError(compiled)) fail(compiled)
    const script = { ...compiled, flags }
    this.bySha.set(script.sha, script)
    this.bySource.set(source, script)
    return script
  }

  flush(): void {
    this.bySha.clear()
    this.bySource.clear()
  }
}
