import type { Bytes } from '../../resp/bytes.ts'
import type { Protocol } from '../../resp/protocol.ts'
import type { Command, ErrorReply, Reply } from '../../resp/reply.ts'

export interface Script {
  /** As the interpreter will run it. */
  readonly source: Bytes
  readonly sha: string
}

/** What a running script may ask of its node. */
export interface ScriptHost {
  /** From `redis.setresp`: the protocol of what `call` gives. */
  protocol: Protocol
  /** Serves `redis.call` and `redis.pcall`. */
  call(command: Command): Reply
  /** Whether the script must stop before this command, until the clock has caught up with it. */
  mustWaitBefore(command: Command): boolean
  /** The script has spent this many steps on its own work, between commands. */
  compute(steps: number): void
  /** After each command. It moves the clock on for a script that does nothing but watch it. */
  skipAhead(): void
  /** Whether the node knows this command. */
  knows(command: Command): boolean
  /** From `redis.set_repl`: whether the writes that follow reach the replicas. */
  setReplicates(replicates: boolean): void
  /** The node's clock, which each command moves by its work. */
  nowUs(): number
  readonly isArm: boolean
}

/** How far a script has run: to its reply, or to a command that must wait, with the way to go on from there. */
export type Stretch = Reply | (() => Stretch)

/** One node's Lua state. Nothing that a script does to it is seen by another. */
export interface Interpreter {
  /** The script, or the error for one that does not compile. */
  compile(source: Bytes): Script | ErrorReply
  run(script: Script, keys: Command, args: Command, host: ScriptHost): Stretch
}

/** The Lua 5.1 engine, which any number of nodes and runs can share. */
export interface Lua {
  open(): Interpreter
}

let loading: Promise<Lua> | undefined

/** The engine is a large chunk, so only runs that send scripts fetch it. A failed fetch can be tried again. */
export function loadLua(): Promise<Lua> {
  return (loading ??= import('./engine.ts')
    .then(({ createLua }) => createLua())
    .catch((error: unknown) => {
      loading = undefined
      throw error
    }))
}
