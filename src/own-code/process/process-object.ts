import type { EventEmitter } from 'events'
import type { Readable, Writable } from 'stream'
import type { UncaughtOrigin } from '../code.ts'
import { refusedIn, type Call, type Members } from './globals.ts'
import { outputOf, type Print } from './output.ts'
import type { ClientProcess } from './process.ts'
import { checkType } from './timers.ts'

/** What a `process` needs of the engine that it runs on. */
export interface ProcessParts {
  readonly EventEmitter: typeof EventEmitter
  readonly Readable: typeof Readable
  readonly Writable: typeof Writable
  readonly nextTick: (work: () => void) => void
  readonly environment: () => NodeJS.ProcessEnv
  readonly signals: Partial<Record<NodeJS.Signals, number>> & { SIGABRT: number }
  /** Those that tell of the engine, such as `version`. */
  readonly members: object
}

export const GIB = 2 ** 30
const MEMORY = {
  rss: GIB / 16,
  heapTotal: GIB / 32,
  heapUsed: GIB / 64,
  external: GIB / 1024,
  arrayBuffers: 0,
}
/** How long a client's machine has been up when the run begins. */
export const BOOTED_US = 3_600_000_000

/** Gives the object a member that is made when it is first read. */
function defineLazily(owner: object, name: string, make: () => unknown): void {
  const set = (value: unknown): unknown => {
    Object.defineProperty(owner, name, { value, writable: true, enumerable: true, configurable: true })
    return value
  }
  Object.defineProperty(owner, name, { get: () => set(make()), set, enumerable: true, configurable: true })
}

function envOf(client: ClientProcess, environment: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const { host, port } = client.machine.servers().master
  return new Proxy(
    { ...environment, REDIS_URL: `redis://${host}:${port}` },
    { set: (env, name, value) => Reflect.set(env, name, String(value)) },
  )
}

function hrtimeOf(client: ClientProcess): object {
  const bigint = (): bigint => BigInt(BOOTED_US + client.uptimeUs) * 1000n
  const hrtime = ([seconds, nanoseconds]: [number, number] = [0, 0]): number[] => {
    const sinceNs = bigint() - BigInt(seconds) * 1_000_000_000n - BigInt(nanoseconds)
    return [Number(sinceNs / 1_000_000_000n), Number(sinceNs % 1_000_000_000n)]
  }
  return Object.assign(hrtime, { bigint })
}

function warningOf(
  warning: string | Error,
  kind?: string | { type?: string; code?: string },
  code?: unknown,
): Error {
  if (typeof warning !== 'string') return warning
  const { type = 'Warning', ...more } = typeof kind === 'object' ? kind : { type: kind, code }
  const error = Object.assign(new Error(warning), { name: typeof type === 'string' ? type : 'Warning' })
  return typeof more.code === 'string' ? Object.assign(error, { code: more.code }) : error
}

/** Node's `process`, for one life of one client. */
export function processObjectOf(client: ClientProcess, print: Print, parts: ProcessParts): Members {
  const { EventEmitter, Readable, Writable, signals } = parts
  const pid = client.random.between(1000, 4_000_000)
  let isExiting = false
  const nextTick = (callback: Call, ...args: unknown[]): void => {
    checkType(typeof callback === 'function', 'callback', 'function', callback)
    parts.nextTick(() => client.state === 'down' || callback(...args))
  }
  const tellOfExit = (code: number): void => {
    if (isExiting) return
    isExiting = true
    own.emit('exit', code)
  }
  const own = Object.assign(
    new EventEmitter(),
    parts.members,
    refusedIn(client, 'process', ['binding', 'chdir', 'dlopen', 'execve']),
    {
      [Symbol.toStringTag]: 'process',
      title: 'node',
      pid,
      ppid: 1,
      execArgv: [],
      exitCode: undefined as number | undefined,
      nextTick,
      hrtime: hrtimeOf(client),
      uptime: () => client.uptimeUs / 1e6,
      memoryUsage: Object.assign(() => ({ ...MEMORY }), { rss: () => MEMORY.rss }),
      cpuUsage: () => ({ user: 0, system: 0 }),
      emitWarning(...args: Parameters<typeof warningOf>): void {
        const warning = warningOf(...args)
        nextTick(() => {
          print(
            `(node:${pid}) ${'code' in warning ? `[${String(warning.code)}] ` : ''}${String(warning)}`,
            true,
          )
          own.emit('warning', warning)
        })
      },
      exit(code?: number): never {
        own.exitCode = code ?? own.exitCode
        tellOfExit(Number(own.exitCode ?? 0))
        return own.reallyExit(Number(own.exitCode ?? 0))
      },
      reallyExit(code: number): never {
        client.exit(code)
        throw new Error('The process has ended')
      },
      abort(): never {
        return own.reallyExit(128 + signals.SIGABRT)
      },
      kill(target: number, signal: NodeJS.Signals | 0 = 'SIGTERM'): true {
        if (Number(target) !== pid) client.refuse('not-simulated', { name: 'process.kill' })
        if (signal === 0) return true
        const number = signals[signal] ?? Number(signal)
        if (signal === 'SIGKILL' || own.listenerCount(signal) === 0) client.exit(128 + number)
        else client.afterBackground(() => own.emit(signal, signal, number))
        return true
      },
    },
  )
  defineLazily(own, 'env', () => envOf(client, parts.environment()))
  defineLazily(own, 'stdout', () => outputOf(Writable, print, 1))
  defineLazily(own, 'stderr', () => outputOf(Writable, print, 2))
  defineLazily(own, 'stdin', () => Object.assign(Readable.from([]), { fd: 0 }))

  client.handlesUncaught = (error: unknown, origin: UncaughtOrigin, promise: unknown): boolean => {
    try {
      if (origin === 'unhandledRejection' && own.emit(origin, error, promise)) return true
      own.emit('uncaughtExceptionMonitor', error, origin)
      if (own.emit('uncaughtException', error, origin)) return true
      tellOfExit(1)
      return false
    } catch (thrown) {
      client.fail(thrown)
      return true
    }
  }
  return own as unknown as Members
}
