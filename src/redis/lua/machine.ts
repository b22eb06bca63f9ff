import { Buffer } from 'buffer'
import { load, type ReplyValue } from 'lua-redis-wasm'
import type { Bytes } from '../../resp/bytes.ts'
import { isArray, isError, isStatus, type Command, type Reply } from '../../resp/reply.ts'
import { err } from '../errors.ts'

// oxlint-disable-next-line no-restricted-globals -- The engine expects this global, and a worker has none.
globalThis.Buffer ??= Buffer

export const MAX_INSTRUCTIONS = 20_000_000
const TOO_LARGE = err("the script passed Faultline's limit on Lua memory (64 MB) or nesting")
// Larger than any gap in a new heap, so that it is placed at the end.
const PROBE_BYTES = 32 * 1024

/** Runs Lua code with KEYS and ARGV. `serve` answers its `redis.pcall`. */
export type Machine = (code: string, keys: Command, args: Command, serve?: (words: Command) => Reply) => Reply

/** The part of the WebAssembly module that the engine keeps to itself. */
interface Memory {
  readonly HEAPU8: Uint8Array
  _alloc(bytes: number): number
  _free_mem(address: number): void
}

/**
 * Starts the engine. An instance cannot be made synchronously, so all nodes and runs share one. Its memory is put
 * back as new before each script: no script can see another's traces, not even in the address of a table.
 * Only a trap leaves a mark, a little lost stack, so `onTrap` is the cue to start another for later runs.
 */
export async function startMachine(onTrap: () => void): Promise<Machine> {
  let serving: ((words: Command) => Reply) | undefined
  // The engine would turn a fault in the model into a Lua error, and so hide it.
  const faults: unknown[] = []
  function serveHost(words: Buffer[]): ReplyValue {
    try {
      return toEngine(serving!(words.map(toBytes)))
    } catch (fault) {
      faults.push(fault)
      throw fault
    }
  }

  const module = await load({ profile: 'redis-7.0', limits: { maxFuel: MAX_INSTRUCTIONS } })
  const engine = module.create({ redisCall: serveHost, redisPcall: serveHost, log: () => {} })
  const memory = (engine as unknown as { exports: Memory }).exports
  const heapEnd = memory._alloc(PROBE_BYTES)
  memory._free_mem(heapEnd)
  const pristine = memory.HEAPU8.slice(0, heapEnd + 2 * PROBE_BYTES)

  function evaluate(code: string, keys: Command, args: Command): Reply {
    memory.HEAPU8.set(pristine)
    try {
      return fromEngine(engine.evalWithArgs(code, keys.map(toBuffer), args.map(toBuffer)))
    } catch (thrown) {
      if (!(thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError)) throw thrown
      onTrap()
      return TOO_LARGE
    }
  }

  return (code, keys, args, serve) => {
    serving = serve
    const reply = evaluate(code, keys, args)
    serving = undefined
    if (faults.length > 0) throw faults.splice(0)[0]
    return reply
  }
}

function toBuffer(bytes: Bytes): Buffer {
  return Buffer.from(bytes, 'latin1')
}

function toBytes(buffer: Buffer): Bytes {
  return buffer.toString('latin1')
}

function toEngine(reply: Reply): ReplyValue {
  if (typeof reply === 'string') return toBuffer(reply)
  if (typeof reply !== 'object') return reply
  if (isArray(reply)) return reply.map(toEngine)
  if (isStatus(reply)) return { ok: toBuffer(reply.status) }
  return isError(reply) ? { err: toBuffer(reply.error) } : null
}

function oneLine(bytes: Bytes): Bytes {
  return bytes.replace(/[\r\n]/g, ' ')
}

function fromEngine(value: ReplyValue): Reply {
  if (value === null || typeof value === 'number' || typeof value === 'bigint') return value
  if (Buffer.isBuffer(value)) return toBytes(value)
  if (Array.isArray(value)) return value.map(fromEngine)
  if (typeof value === 'object' && 'ok' in value) return { status: oneLine(toBytes(value.ok)) }
  if (typeof value === 'object' && 'err' in value)
    return { error: oneLine(`${value.code ? `${toBytes(value.code)} ` : ''}${toBytes(value.err)}`) }
  throw new Error('The Lua engine gave a RESP3 reply')
}
