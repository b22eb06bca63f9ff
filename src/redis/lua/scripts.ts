import type { Bytes } from '../../resp/bytes.ts'
import { isError } from '../../resp/reply.ts'
import { err, fail } from '../errors.ts'
import type { Interpreter, Lua, Script } from './load.ts'

const NO_LUA = err('this node was started without the Lua engine')

/** A node's script cache, and the interpreter that runs what is in it. */
export class Scripts {
  private readonly lua: Lua | undefined
  private readonly bySha = new Map<string, Script>()
  private readonly bySource = new Map<Bytes, Script>()
  private opened: Interpreter | undefined = undefined

  constructor(lua: Lua | undefined) {
    this.lua = lua
  }

  get interpreter(): Interpreter {
    return (this.opened ??= this.lua?.open() ?? fail(NO_LUA))
  }

  find(sha: string): Script | undefined {
    return this.bySha.get(sha)
  }

  /** Fails if the script does not compile. */
  load(source: Bytes): Script {
    const script = this.bySource.get(source) ?? this.interpreter.compile(source)
    if (isError(script)) fail(script)
    this.bySha.set(script.sha, script)
    this.bySource.set(source, script)
    return script
  }

  flush(): void {
    this.bySha.clear()
    this.bySource.clear()
    this.opened = undefined
  }
}
