// Node's own, or in a browser the package of that name.
import { Buffer } from 'buffer'
import { load, type ReplyValue } from 'lua-redis-wasm'
// The package does not export its binary by name.
import binaryUrl from '../../../node_modules/lua-redis-wasm/dist/redis_lua.wasm?url'
import inlinedBinary from '../../../node_modules/lua-redis-wasm/dist/redis_lua.wasm?url&inline'
import type { Bytes } from '../../resp/bytes.ts'
import { MODEL_LIMITS, PAST_LIMIT } from '../../resp/limits.ts'
import { isArray, isError, isStatus, type Command, type Reply } from '../../resp/reply.ts'
import { meter, STACK_ADDRESS, STEPS_ADDRESS } from './meter.ts'

// oxlint-disable-next-line no-restricted-globals -- The engine expects this global, and a worker has none.
globalThis.Buffer ??= Buffer

const MOST_STEPS = MODEL_LIMITS.luaSteps
// What crosses between Lua and the node counts too.
const STEPS_PER_VALUE = 40
const BYTES_PER_STEP = 8
const { 'too-long-lua': TOO_LONG, 'too-large-lua': TOO_LARGE } = PAST_LIMIT
const STACK_BYTES = 2 ** 21
/** The allocator's notes on free space lie within this distance of the last block. */
const HEAP_TAIL_BYTES = 8192

/** A request of the machine's own, with the steps that the code has taken between its requests since the last of these. */
export const COMPUTED = 'computed'
/** Fewer are not told of, so a short script takes only the time of its commands. */
const LEAST_COMPUTED_STEPS = 250_000
/** What the driver takes to pass a request on. A command's own time covers it. */
const STEPS_PER_REQUEST = 400

export interface Machine {
  /** Runs Lua code with KEYS and ARGV. `serve` answers its `redis.pcall`. */
  evaluate(code: string, keys: Command, args: Command, serve?: (words: Command) => Reply): Reply
  /** Counts work that was done for the running code toward its limit. */
  charge(steps: number): void
}

/** The part of the WebAssembly module that the engine keeps to itself. */
interface Memory {
  readonly HEAPU8: Uint8Array
  _alloc(bytes: number): number
}

/** Node's bundles hold it as base64, as does a sandbox's. Elsewhere a browser fetches the file, which compresses far better. */
async function loadBinary(): Promise<Buffer> {
  if (import.meta.env.SSR || import.meta.env.MODE === 'sandbox')
    return Buffer.from(inlinedBinary.slice(inlinedBinary.indexOf(',') + 1), 'base64')
  const response = await fetch(binaryUrl)
  if (!response.ok) throw new Error(`Cannot load ${binaryUrl}: HTTP ${response.status}`)
  return Buffer.from(await response.arrayBuffer())
}

/**
 * Starts the engine. An instance cannot be made synchronously, so all nodes and runs share one. Its memory is put
 * back as new before each script: no script can see another's traces, not even in the address of a table.
 */
export async function startMachine(): Promise<Machine> {
  let serving: ((words: Command) => Reply) | undefined
  // The engine would turn a fault in the model into a Lua error, and so hide it.
  const faults: unknown[] = []
  let [computedSteps, stepsAtAnswer] = [0, 0]

  function tellComputed(): void {
    computedSteps += Math.max(0, words[STEPS_ADDRESS / 4]! - stepsAtAnswer - STEPS_PER_REQUEST)
    if (computedSteps < LEAST_COMPUTED_STEPS) return
    serving?.([COMPUTED, String(computedSteps)])
    computedSteps = 0
  }

  function serveHost(request: Buffer[]): ReplyValue {
    try {
      tellComputed()
      const command = request.map(toBytes)
      const reply = serving!(command)
      charge(stepsFor(command) + stepsFor(reply))
      stepsAtAnswer = words[STEPS_ADDRESS / 4]!
      return isSpent() ? null : toEngine(reply)
    } catch (fault) {
      faults.push(fault)
      throw fault
    }
  }

  const wasmBytes = meter(await loadBinary(), 'eval_with_args', MOST_STEPS)
  const module = await load({ profile: 'redis-7.0', wasmBytes, limits: { maxFuel: 2 * MOST_STEPS } })
  const engine = module.create({ redisCall: serveHost, redisPcall: serveHost, log: () => {} })
  const memory = (engine as unknown as { exports: Memory }).exports
  const heap = memory.HEAPU8
  const words = new Uint32Array(heap.buffer)
  // The engine's own C stack is too small for the nesting that Redis allows. This one ends the heap in use.
  const stackStart = memory._alloc(STACK_BYTES)
  const stackEnd = stackStart + STACK_BYTES
  words[STACK_ADDRESS / 4] = stackEnd & ~15
  words[STEPS_ADDRESS / 4] = 0
  const belowStack = heap.slice(0, stackStart)
  const aboveStack = heap.slice(stackEnd, stackEnd + HEAP_TAIL_BYTES)

  function isSpent(): boolean {
    return words[STEPS_ADDRESS / 4]! > MOST_STEPS
  }

  function charge(steps: number): void {
    words[STEPS_ADDRESS / 4] = Math.min(words[STEPS_ADDRESS / 4]! + steps, MOST_STEPS + 1)
  }

  function attempt(code: string, keys: Command, args: Command): Reply {
    heap.set(belowStack)
    heap.set(aboveStack, stackEnd)
    try {
      return fromEngine(engine.evalWithArgs(code, keys.map(toBuffer), args.map(toBuffer)))
    } catch (thrown) {
      if (!isExhaustion(thrown)) throw thrown
      return isSpent() ? TOO_LONG : TOO_LARGE
    }
  }

  return {
    charge,
    evaluate(code, keys, args, serve) {
      serving = serve
      computedSteps = stepsAtAnswer = 0
      const reply = attempt(code, keys, args)
      if (faults.length === 0) tellComputed()
      serving = undefined
      if (faults.length > 0) throw faults.splice(0)[0]
      return reply
    },
  }
}

/** A trap, or a stack overflow, which is a `RangeError` everywhere but in Firefox. */
export function isExhaustion(thrown: unknown): boolean {
  if (thrown instanceof WebAssembly.RuntimeError || thrown instanceof RangeError) return true
  return thrown instanceof Error && thrown.name === 'InternalError'
}

function stepsFor(value: Reply): number {
  if (isArray(value)) return value.reduce((sum: number, item) => sum + stepsFor(item), STEPS_PER_VALUE)
  return STEPS_PER_VALUE + (typeof value === 'string' ? value.length / BYTES_PER_STEP : 0)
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

/** The driver catches a script's errors and gives only strings, integers and arrays. Anything else is exhaustion. */
function fromEngine(value: ReplyValue): Reply {
  if (value === null || typeof value === 'number') return value
  if (Buffer.isBuffer(value)) return toBytes(value)
  return Array.isArray(value) ? value.map(fromEngine) : TOO_LARGE
}
