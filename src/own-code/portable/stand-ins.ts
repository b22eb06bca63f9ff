import type * as Assert from 'assert'
import type * as Buffers from 'buffer'
import type { EventEmitter } from 'events'
import type * as Streams from 'stream'
import type * as Util from 'util'
import type { Place } from '../code.ts'
import { ModuleNotFound } from '../problem.ts'
import { dateOf, performanceOf } from '../process/clocks.ts'
import {
  faultlineOf,
  globalObjects,
  makersNamed,
  membersNamed,
  refusedIn,
  type Call,
  type Makers,
  type Members,
} from '../process/globals.ts'
import { printerOf, withStopwatches, type Print } from '../process/output.ts'
import { processObjectOf } from '../process/process-object.ts'
import type { ClientProcess } from '../process/process.ts'
import { lookupsOf, randomValuesOf, refusal, socketsOf } from '../process/services.ts'
import { familyOf } from '../process/tcp.ts'
import { timersOf } from '../process/timers.ts'
import { microtask, nextTick } from './turns.ts'
import { inUtc } from './utc-date.ts'

interface Hash {
  update(bytes: Uint8Array): unknown
  digest(): Uint8Array
}

/** What polyfills.cjs exports. Like Node's own modules, they are shared by all processes. */
export interface Polyfills {
  readonly assert: typeof Assert
  readonly buffer: typeof Buffers
  readonly events: typeof EventEmitter
  readonly stream: typeof Streams
  readonly util: typeof Util
  readonly hashes: Record<string, { create(): Hash }>
}

/** The Node that a program takes itself to be in, whatever runs it. */
export const NODE_FACTS = {
  version: 'v22.12.0',
  versions: { node: '22.12.0' },
  platform: 'linux',
  arch: 'x64',
}
const SIGNALS = {
  SIGHUP: 1,
  SIGINT: 2,
  SIGQUIT: 3,
  SIGABRT: 6,
  SIGKILL: 9,
  SIGUSR1: 10,
  SIGUSR2: 12,
  SIGTERM: 15,
}
/** Node has none of these, and libraries take them for the signs of a browser. */
const BROWSER_GLOBALS =
  'XMLHttpRequest Worker addEventListener caches close document importScripts indexedDB localStorage location navigator postMessage self window'
/** These call back at a real time, and only Node can tell when that has happened. */
const REAL_TIME_GLOBALS = 'Blob File FileReader MessageChannel MessagePort Request Response WebAssembly'

function lacking({ client }: StandIns, name: string): never {
  return client.refuse('program-feature', { name, file: client.machine.code.name })
}

/** Where each assertion failed. WebKit's stacks have no lines for code that `eval` made. */
export const assertionPlaces = new WeakMap<object, Place | undefined>()

function placingFailures(client: ClientProcess, check: object): object {
  return new Proxy(check, {
    get(_, name): unknown {
      const member: unknown = Reflect.get(check, name)
      const isCheck = typeof member === 'function' && Object.hasOwn(check, name) && name !== 'AssertionError'
      return isCheck ? placingFailures(client, member) : member
    },
    apply(_, self, values): unknown {
      try {
        return Reflect.apply(check as Call, self, values)
      } catch (error) {
        if (error instanceof Error && !assertionPlaces.has(error))
          assertionPlaces.set(error, client.calls.place)
        throw error
      }
    },
  })
}

function cryptoOf(own: StandIns): Members {
  const { buffer, hashes } = own.polyfills
  const { redraw, randomUUID } = randomValuesOf(own.client)
  const getRandomValues = (data: Uint8Array): Uint8Array => redraw(data)
  return {
    randomBytes: (size: number) => redraw(buffer.Buffer.alloc(size)),
    createHash(name: string) {
      const hash = hashes[name.toLowerCase()]?.create() ?? lacking(own, `createHash('${name}')`)
      return {
        update(data: string, encoding?: BufferEncoding) {
          hash.update(new Uint8Array(buffer.Buffer.from(data, encoding)))
          return this
        },
        digest(encoding?: BufferEncoding) {
          const bytes = buffer.Buffer.from(hash.digest())
          return encoding ? bytes.toString(encoding) : bytes
        },
      }
    },
    webcrypto: {
      getRandomValues,
      randomUUID,
      get subtle() {
        return lacking(own, 'crypto.subtle')
      },
    },
  }
}

function consoleOf({ client, polyfills, moduleNamed }: StandIns): object {
  const { format, inspect } = polyfills.util
  const streams = moduleNamed('process') as Record<'stdout' | 'stderr', Streams.Writable>
  const counts = new Map<string, number>()
  const writer =
    (stream: keyof typeof streams): Call =>
    (...values) =>
      void streams[stream].write(`${format(...values)}\n`)
  const [log, error] = [writer('stdout'), writer('stderr')]
  return withStopwatches(client, {
    ...membersNamed(['debug', 'dirxml', 'group', 'groupCollapsed', 'info', 'table'], () => log),
    ...membersNamed(['error', 'trace', 'warn'], () => error),
    ...membersNamed(['clear', 'groupEnd'], () => () => {}),
    log,
    dir: (value: unknown, options?: Util.InspectOptions) => log(inspect(value, options)),
    assert(isTrue: unknown, ...values: unknown[]) {
      if (!isTrue) error(values.length > 0 ? `Assertion failed: ${format(...values)}` : 'Assertion failed')
    },
    count(label = 'default') {
      counts.set(label, (counts.get(label) ?? 0) + 1)
      log(`${label}: ${counts.get(label)}`)
    },
    countReset: (label = 'default') => void counts.delete(label),
  })
}

const MODULES: Makers<StandIns> = {
  ...makersNamed<StandIns>(
    'buffer events path stream string_decoder url util',
    (name) => (own) => Reflect.get(own.polyfills, name),
  ),
  faultline: ({ client }) => faultlineOf(client),
  assert: ({ client, polyfills }) => placingFailures(client, polyfills.assert),
  'assert/strict': ({ client, polyfills }) => placingFailures(client, polyfills.assert.strict),
  cluster: ({ client }) => refusedIn(client, 'cluster', ['on', 'setMaxListeners']),
  console: consoleOf,
  crypto: cryptoOf,
  dns: ({ client }) => ({
    lookup: lookupsOf(client, familyOf).lookup,
    ...refusedIn(client, 'dns', ['resolveSrv']),
  }),
  net: ({ client, polyfills: { stream, buffer } }) => ({
    ...socketsOf(client, {
      Duplex: stream.Duplex,
      Buffer: buffer.Buffer,
      nextTick,
      keepContext: () => (work) => work(),
    }),
    isIP: familyOf,
  }),
  perf_hooks: ({ client }) => ({ performance: performanceOf(client) }),
  process: ({ client, print, polyfills: { events, stream } }) =>
    processObjectOf(client, print, {
      EventEmitter: events,
      Readable: stream.Readable,
      Writable: stream.Writable,
      nextTick,
      environment: () => ({}),
      signals: SIGNALS,
      members: { ...NODE_FACTS, argv: ['node', 'faultline'], cwd: () => '/' },
    }),
  timers: ({ client }) => timersOf(client),
  'timers/promises': (own) => own.moduleNamed('timers').promises,
  tls: ({ client }) => ({ connect: refusal(client, 'tls', 'tls.connect') }),
}

const globalObjectOf = globalObjects<StandIns>({
  ...makersNamed(BROWSER_GLOBALS, () => () => undefined),
  ...makersNamed<StandIns>(REAL_TIME_GLOBALS, (name) => (own) => lacking(own, name)),
  Buffer: ({ polyfills }) => polyfills.buffer.Buffer,
  Date: ({ client }) => inUtc(dateOf(client)),
  queueMicrotask: () => microtask,
})

/** What one process of a program sees in place of Node's globals and modules. Each part is made when it is first asked for. */
export class StandIns {
  readonly client: ClientProcess
  readonly polyfills: Polyfills
  readonly print: Print
  readonly global: Members = globalObjectOf(this)
  private readonly modules = new Map<string, unknown>()

  constructor(client: ClientProcess, polyfills: Polyfills) {
    this.client = client
    this.polyfills = polyfills
    this.print = printerOf(client)
  }

  /** One of Node's modules, without `node:`, or `faultline`. */
  readonly moduleNamed = (name: string): Members => {
    if (!Object.hasOwn(MODULES, name)) throw new ModuleNotFound(name)
    if (!this.modules.has(name)) this.modules.set(name, MODULES[name]!(this))
    return this.modules.get(name) as Members
  }
}
