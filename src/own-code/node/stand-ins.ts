import { isMainThread } from 'node:worker_threads'
import * as definition from '../definition.ts'
import { atomicsOf, dateOf, intlOf, performanceOf } from '../process/clocks.ts'
import type { ClientProcess } from '../process/process.ts'
import { abortSignalOf, timersOf, type Timers } from '../process/timers.ts'
import { FOR_TESTS } from './modules.ts'
import { NETWORK_MODULES } from './net.ts'
import { promisingInTurn, zlibOf } from './stand-ins/background.ts'
import { cryptoOf } from './stand-ins/crypto.ts'
import { dnsOf } from './stand-ins/dns.ts'
import { fsOf } from './stand-ins/fs.ts'
import { globalObjects } from './stand-ins/global-object.ts'
import { asyncHooksOf, channelsOf, isolate } from './stand-ins/isolation.ts'
import {
  copyOf,
  membersNamed,
  realModule,
  refused,
  refusedIn,
  type Call,
  type Members,
} from './stand-ins/module-copy.ts'
import { consoleOf, printerOf, type Print } from './stand-ins/output.ts'
import { osOf, processOf } from './stand-ins/process-object.ts'
import { clusterOf, threadsOf } from './stand-ins/threads.ts'

type Makers = Record<string, (own: StandIns) => unknown>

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
const REFUSED_GLOBALS = 'BroadcastChannel CompressionStream DecompressionStream EventSource WebSocket fetch'
const TIMERS = 'clearImmediate clearInterval clearTimeout setImmediate setInterval setTimeout'

/** A class of observers that are never told anything, since what they watch happens in real time. */
class Unobserving {
  static readonly supportedEntryTypes = []
  observe(): void {}
  disconnect(): void {}
  register(): void {}
  unregister(): void {}
  takeRecords(): never[] {
    return []
  }
}

function makersNamed(names: string, makerOf: (name: string) => Makers[string]): Makers {
  return membersNamed(names.split(' '), makerOf) as Makers
}

const MODULES: Makers = {
  ...NETWORK_MODULES,
  faultline: ({ client }) => ({
    ...definition,
    ...membersNamed(FOR_TESTS, (name) => () => client.refuse('nested-run', { name })),
  }),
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

const GLOBALS: Makers = {
  ...makersNamed(TIMERS, (name) => (own) => own.moduleNamed('timers')[name]),
  ...makersNamed(REFUSED_GLOBALS, (name) => (own) => refused(own.client, name)),
  ...makersNamed('global globalThis', () => (own) => own.global),
  ...makersNamed('console process', (name) => (own) => own.moduleNamed(name)),
  ...makersNamed('MessageChannel MessagePort', (name) => (own) => own.moduleNamed('worker_threads')[name]),
  ...makersNamed('FinalizationRegistry PerformanceObserver', () => () => Unobserving),
  AbortSignal: (own) => abortSignalOf(own.moduleNamed('timers') as unknown as Timers),
  Atomics: ({ client }) => atomicsOf(client),
  Date: ({ client }) => dateOf(client),
  Intl: ({ client }) => intlOf(client),
  Math: ({ client }) =>
    Object.create(Math, { random: { value: () => client.random.fraction(), writable: true } }),
  // Decorators' libraries keep a registry here, in a member that cannot be deleted.
  Reflect: () => Object.create(Reflect),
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
  crypto: (own) => own.moduleNamed('crypto').webcrypto,
  performance: (own) => own.moduleNamed('perf_hooks').performance,
}
const globalObjectOf = globalObjects(GLOBALS)

/** Globals that hot loops use. A parameter is much quicker to read than a member of the `with` scope. */
const QUICK_GLOBALS =
  'Array Boolean Buffer Error Infinity JSON Map Math NaN Number Object Promise Reflect Set String Symbol Uint8Array WeakMap parseInt undefined'.split(
    ' ',
  )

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
    this.globals = membersNamed(QUICK_GLOBALS, (name) =>
      Reflect.get(name in GLOBALS ? this.global : globalThis, name),
    )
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
