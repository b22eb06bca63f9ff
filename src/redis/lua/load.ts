import type { Bytes } from '../../resp/bytes.ts'
import type { Command, ErrorReply, Reply } from '../../resp/reply.ts'

export interface Script {
  /** As the interpreter will run it. */
  readonly source: Bytes
  readonly sha: string
}

/** One node's Lua state. Nothing that a script does to it is seen by another. */
export interface Interpreter {
  /** The script, or the error for one that does not compile. */
  compile(source: Bytes): Script | ErrorReply
  /** `call` serves `redis.call` and `redis.pcall`. */
  run(script: Script, keys: Command, args: Command, call: (command: Command) => Reply): Reply
}

/** The Lua 5.1 engine, which any number of nodes and runs can share. */
export interface Lua {
  open(): Interpreter
}

let loading: Promise<Lua> | undefined

function forget(): void {
  loading = undefined
}

/** The engine is a large chunk, so only runs that send scripts fetch it. A failed fetch can be tried again. */
export function loadLua(): Promise<Lua> {
  return (loading ??= import('./engine.ts')
    .then(({ createLua }) => createLua(forget))
    .catch((error: unknown) => {
      forget()
      throw error
    }))
}
