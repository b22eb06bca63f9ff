import { EventEmitter } from 'node:events'
import { isBuiltin } from 'node:module'
import { constants } from 'node:os'
import { Readable } from 'node:stream'
import type { UncaughtOrigin } from '../../code.ts'
import type { ClientProcess } from '../../process/process.ts'
import { checkType } from '../../process/timers.ts'
import { copyOf, membersNamed, refusedIn, type Call, type Members } from './module-copy.ts'
import { outputOf, type Print } from './output.ts'

const GIB = 2 ** 30
const MEMORY = {
  rss: GIB / 16,
  heapTotal: GIB / 32,
  heapUsed: GIB / 64,
  external: GIB / 1024,
  arrayBuffers: 0,
}
/** How long a client's machine has been up when the run begins. */
const BOOTED_US = 3_600_000_000
const FACTS =
  'arch argv0 config cwd execPath features getegid geteuid getgid getuid platform release version versions'
const facts = membersNamed(FACTS.split(' '), (name) => Reflect.get(process, name))
/** To read the real environment is slow, and a search starts many processes. */
let environment: NodeJS.ProcessEnv | undefined

/** Gives the object a member that is made when it is first read. */
function defineLazily(owner: object, name: string, make: () => unknown): void {
  const set = (value: unknown): unknown => {
    Object.defineProperty(owner, name, { value, writable: true, enumerable: true, configurable: true })
    return value
  }
  Object.defineProperty(owner, name, { get: () => set(make()), set, enumerable: true, configurable: true })
}

function envOf(client: ClientProcess): NodeJS.ProcessEnv {
  const { host, port } = client.machine.servers().master
  environment ??= { ...process.env }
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
export function processOf(
  client: ClientProcess,
  print: Print,
  moduleNamed: (name: string) => unknown,
): Members {
  const pid = client.random.between(1000, 4_000_000)
  let isExiting = false
  const nextTick = (callback: Call, ...args: unknown[]): void => {
    checkType(typeof callback === 'function', 'callback', 'function', callback)
    process.nextTick(() => client.state === 'down' || callback(...args))
  }
  const tellOfExit = (code: number): void => {
    if (isExiting) return
    isExiting = true
    own.emit('exit', code)
  }
  const own = Object.assign(
    new EventEmitter(),
    facts,
    refusedIn(client, 'process', ['binding', 'chdir', 'dlopen', 'execve']),
    {
      [Symbol.toStringTag]: 'process',
      title: 'node',
      pid,
      ppid: 1,
      // As under a test runner, the program is not the user's file, so its code for that case stays idle.
      argv: process.argv.slice(0, 2),
      execArgv: [],
      exitCode: undefined as number | undefined,
      nextTick,
      hrtime: hrtimeOf(client),
      uptime: () => client.uptimeUs / 1e6,
      memoryUsage: Object.assign(() => ({ ...MEMORY }), { rss: () => MEMORY.rss }),
      cpuUsage: () => ({ user: 0, system: 0 }),
      resourceUsage: () => membersNamed(Object.keys(process.resourceUsage()), () => 0),
      getActiveResourcesInfo: () => [],
      umask: () => 0o22,
      setSourceMapsEnabled() {},
      getBuiltinModule: (name: string) =>
        isBuiltin(name) ? moduleNamed(name.replace(/^node:/, '')) : undefined,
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
        return own.reallyExit(128 + constants.signals.SIGABRT)
      },
      kill(target: number, signal: NodeJS.Signals | 0 = 'SIGTERM'): true {
        if (Number(target) !== pid) client.refuse('not-simulated', { name: 'process.kill' })
        if (signal === 0) return true
        const number = constants.signals[signal] ?? signal
        if (signal === 'SIGKILL' || own.listenerCount(signal) === 0) client.exit(128 + number)
        else client.afterBackground(() => own.emit(signal, signal, number))
        return true
      },
    },
  )
  defineLazily(own, 'env', () => envOf(client))
  defineLazily(own, 'stdout', () => outputOf(print, 1))
  defineLazily(own, 'stderr', () => outputOf(print, 2))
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

/** Node's `os`, for a machine that is named after its client and is the same wherever the run is made. */
export function osOf(client: ClientProcess): Members {
  const cpu = () => ({
    model: 'simulated',
    speed: 3000,
    times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 },
  })
  const loopback = { address: '127.0.0.1', netmask: '255.0.0.0', family: 'IPv4', mac: '00:00:00:00:00:00' }
  return copyOf('os', {
    hostname: () => client.name,
    uptime: () => (BOOTED_US + client.uptimeUs) / 1e6,
    availableParallelism: () => 2,
    cpus: () => [cpu(), cpu()],
    loadavg: () => [0, 0, 0],
    totalmem: () => 8 * GIB,
    freemem: () => 4 * GIB,
    networkInterfaces: () => ({ lo: [{ ...loopback, internal: true, cidr: '127.0.0.1/8' }] }),
    setPriority() {},
  })
}
