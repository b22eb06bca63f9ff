import { isMainThread } from 'node:worker_threads'
import {
  faultlineOf,
  globalObjects,
  makersNamed,
  membersNamed,
  quickGlobalsOf,
  refusedIn,
  Unobserving,
  type Call,
  type Makers,
  type Members,
} from '../process/globals.ts'
import { printerOf, type Print } from '../process/output.ts'
import { performanceOf } from '../process/clocks.ts'
import type { ClientProcess } from '../process/process.ts'
import { timersOf } from '../process/timers.ts'
import { NETWORK_MODULES } from './net.ts'
import { promisingInTurn, zlibOf } from './stand-ins/background.ts'
import { cryptoOf } from './stand-ins/crypto.ts'
import { dnsOf } from './stand-ins/dns.ts'
import { fsOf } from './stand-ins/fs.ts'
import { asyncHooksOf, channelsOf, isolate } from './stand-ins/isolation.ts'
import { copyOf, realModule } from './stand-ins/module-copy.ts'
import { consoleOf, osOf, processOf } from './stand-ins/process-object.ts'
import { clusterOf, threadsOf } from './stand-ins/threads.ts'

/** The members of Node's modules that would leave the simulation. The modules load, and the rest of each works. */
const REFUSED_MEMBERS: Record<string, string> = {
  child_process: 'ChildProcess exec execFile execFileSync execSync fork spawn spawnSync',
  dgram: 'Socket createSocket',
  inspector: 'Session open waitForDebugger',
  'inspector/promises': 'Session open waitForDebugger',
  'stream/web': 'CompressionStream DecompressionStream',
  v8: 'setFlagsFromString takeCoverage writeHeapSnapshot',
  vm: 'Script compileFunction createScript runInContext runInNewContext runInThisContext',
}
/** Merely to load these changes the real process, so nothing of them is there. */
const REFUSED_MODULES: Record<string, string> = {
  domain: 'Domain create createDomain',
  repl: 'REPLServer start',
  sqlite: 'DatabaseSync',
  test: 'describe it run suite test',
  trace_events: 'createTracing',
  wasi: 'WASI',
}

const MODULES: Makers<StandIns> = {
  ...NETWORK_MODULES,
  faultline: ({ client }) => faultlineOf(client),
  async_hooks: ({ client }) => asyncHooksOf(client),
  cluster: ({ client }) => clusterOf(client),
  console: (own) =>
    consoleOf(
      own.client,
      own.moduleNamed('process').stdout as never,
      own.moduleNamed('process').stderr as never,
    ),
  crypto: ({ client }) => cryptoOf(client),
  diagnostics_channel: channelsOf,
  dns: ({ client }) => dnsOf(client),
  'dns/promises': (own) => own.moduleNamed('dns').promises,
  fs: ({ client, print }) => fsOf(client, print),
  'fs/promises': (own) => own.moduleNamed('fs').promises,
  module: (own) => own.nodeModule(),
  os: ({ client }) => osOf(client),
  perf_hooks: ({ client }) =>
    copyOf('perf_hooks', {
      performance: performanceOf(client),
      PerformanceObserver: Unobserving,
      monitorEventLoopDelay: () =>
        Object.assign((realModule('perf_hooks').createHistogram as Call)()!, {
          enable: () => true,
          disable: () => true,
        }),
    }),
  process: ({ client, print, moduleNamed }) => processOf(client, print, moduleNamed),
  timers: ({ client }) => timersOf(client),
  'timers/promises': (own) => own.moduleNamed('timers').promises,
  tty: ({ client }) => ({ isatty: () => false, ...refusedIn(client, 'tty', ['ReadStream', 'WriteStream']) }),
  util: () =>
    copyOf(
      'util',
      membersNamed(['debug', 'debuglog'], () => () => Object.assign(() => {}, { enabled: false })),
    ),
  worker_threads: ({ client }) => threadsOf(client),
  zlib: ({ client }) => zlibOf(client),
}

const GLOBALS: Makers<StandIns> = {
  ...makersNamed('MessageChannel MessagePort', (name) => (own) => own.moduleNamed('worker_threads')[name]),
  WebAssembly: ({ client }) =>
    Object.create(
      WebAssembly,
      Object.fromEntries(
        ['compile', 'instantiate'].map((name) => [
          name,
          { value: Reflect.get(promisingInTurn(client, WebAssembly), name) as unknown },
        ]),
      ),
    ),
}
const globalObjectOf = globalObjects(GLOBALS)

/** What one process sees in place of Node's globals and modules. Each part is made when the code first asks for it. */
export class StandIns {
  readonly client: ClientProcess
  readonly print: Print
  /** Node's `module`, which belongs to whatever loads the process's files. */
  readonly nodeModule: () => object
  /** The process's `globalThis`. Its code must run `with` this as a scope. */
  readonly global: Members = globalObjectOf(this)
  /** Some of `global`'s members, to be parameters inside that scope. Every process has the same names, in the same order. */
  readonly globals: Members
  private readonly modules = new Map<string, unknown>()

  constructor(client: ClientProcess, nodeModule: () => object) {
    // A date's local time must not depend on where the run is made. Threads follow the main one.
    if (isMainThread && process.env.TZ !== 'UTC') process.env.TZ = 'UTC'
    this.client = client
    this.nodeModule = nodeModule
    this.print = printerOf(client)
    this.globals = quickGlobalsOf(this.global)
    isolate(client, this)
  }

  /** One of Node's modules, without `node:`, or `faultline`. */
  readonly moduleNamed = (name: string): Members => {
    if (!this.modules.has(name)) this.modules.set(name, this.make(name))
    return this.modules.get(name) as Members
  }

  private make(name: string): unknown {
    if (name in MODULES) return MODULES[name]!(this)
    const refusals = refusedIn(
      this.client,
      name,
      (REFUSED_MODULES[name] ?? REFUSED_MEMBERS[name])?.split(' ') ?? [],
    )
    return name in REFUSED_MODULES ? refusals : copyOf(name, refusals)
  }
}
