import * as definition from '../definition.ts'
import { atomicsOf, dateOf, intlOf } from './clocks.ts'
import type { ClientProcess } from './process.ts'
import { abortSignalOf, type Timers } from './timers.ts'

export type Members = Record<string, unknown>
export type Call = (...args: unknown[]) => unknown
export type Makers<Owner> = Record<string, (owner: Owner) => unknown>

/** The process that a global object is for. */
export interface GlobalsOwner {
  readonly client: ClientProcess
  readonly global: Members
  /** One of Node's modules, without `node:`, or `faultline`. */
  readonly moduleNamed: (name: string) => Members
}

/** Takes a process's `globalThis` and then its quick globals, and gives a function that sees them in place of the real ones. */
export type Compiled = (...globals: unknown[]) => (...values: unknown[]) => unknown

/** A scenario may import these, as a file that is also a test does, but not call them. */
const FOR_TESTS = ['run', 'explore']
export const FAULTLINE_EXPORTS = [...Object.keys(definition), ...FOR_TESTS]
/** Globals that hot loops use. A parameter is much quicker to read than a member of the `with` scope. */
const QUICK_GLOBALS =
  'Array Boolean Buffer Error Infinity JSON Map Math NaN Number Object Promise Reflect Set String Symbol Uint8Array WeakMap parseInt undefined'.split(
    ' ',
  )
const REFUSED_GLOBALS = 'BroadcastChannel CompressionStream DecompressionStream EventSource WebSocket fetch'
const TIMERS = 'clearImmediate clearInterval clearTimeout setImmediate setInterval setTimeout'

/** A class of observers that are never told anything, since what they watch happens in real time. */
export class Unobserving {
  static readonly supportedEntryTypes = []
  observe(): void {}
  disconnect(): void {}
  register(): void {}
  unregister(): void {}
  takeRecords(): never[] {
    return []
  }
}

export function membersNamed(names: readonly string[], memberOf: (name: string) => unknown): Members {
  const members: Members = {}
  for (const name of names) members[name] = memberOf(name)
  return members
}

/** A function or a class that can be imported and extended. To call it ends the run. */
export function refused(client: ClientProcess, name: string): () => never {
  return function () {
    return client.refuse('not-simulated', { name })
  }
}

export function refusedIn(client: ClientProcess, module: string, names: readonly string[]): Members {
  return membersNamed(names, (name) => refused(client, `${module}.${name}`))
}

export function makersNamed<Owner extends GlobalsOwner>(
  names: string,
  makerOf: (name: string) => Makers<Owner>[string],
): Makers<Owner> {
  return membersNamed(names.split(' '), makerOf) as Makers<Owner>
}

/** What `import … from 'faultline'` gives a process. */
export function faultlineOf(client: ClientProcess): Members {
  return { ...definition, ...membersNamed(FOR_TESTS, (name) => () => client.refuse('nested-run', { name })) }
}

const GLOBALS: Makers<GlobalsOwner> = {
  ...makersNamed(TIMERS, (name) => (own) => own.moduleNamed('timers')[name]),
  ...makersNamed(REFUSED_GLOBALS, (name) => (own) => refused(own.client, name)),
  ...makersNamed('global globalThis', () => (own) => own.global),
  ...makersNamed('console process', (name) => (own) => own.moduleNamed(name)),
  ...makersNamed('FinalizationRegistry PerformanceObserver', () => () => Unobserving),
  AbortSignal: (own) => abortSignalOf(own.moduleNamed('timers') as unknown as Timers),
  Atomics: ({ client }) => atomicsOf(client),
  Date: ({ client }) => dateOf(client),
  Intl: ({ client }) => intlOf(client),
  Math: ({ client }) =>
    Object.create(Math, { random: { value: () => client.random.fraction(), writable: true } }),
  // Decorators' libraries keep a registry here, in a member that cannot be deleted.
  Reflect: () => Object.create(Reflect),
  crypto: (own) => own.moduleNamed('crypto').webcrypto,
  performance: (own) => own.moduleNamed('perf_hooks').performance,
}

const OWNER = Symbol('owner')

/**
 * Gives a maker of objects that stand in for `globalThis`. Each has the real globals, but for those that every engine
 * replaces and those that `more` names, which are made when they are first read. What is assigned to one stays there.
 */
export function globalObjects<Owner extends GlobalsOwner>(more: Makers<Owner>): (owner: Owner) => Members {
  const makers: Makers<Owner> = { ...GLOBALS, ...more }
  const shared = { [Symbol.toStringTag]: 'global' }
  for (const name of new Set([...Object.getOwnPropertyNames(globalThis), ...Object.keys(makers)])) {
    const keep = (global: object, value: unknown): unknown => {
      Object.defineProperty(global, name, { value, writable: true, configurable: true })
      return value
    }
    const make = Object.hasOwn(makers, name) ? makers[name]! : (): unknown => Reflect.get(globalThis, name)
    Object.defineProperty(shared, name, {
      get(this: { [OWNER]: Owner }) {
        return keep(this, make(this[OWNER]))
      },
      set(this: object, value: unknown) {
        keep(this, value)
      },
    })
  }
  return (owner) => Object.create(shared, { [OWNER]: { value: owner } }) as Members
}

export function quickGlobalsOf(global: Members): Members {
  return membersNamed(QUICK_GLOBALS, (name) => global[name])
}

/**
 * The source of a `Compiled`, whose `body` begins on the second line. `head` is a function's, up to its body. It is a
 * function of its own so that a module may declare a name that is also a global's.
 */
export function scopedSource(head: string, body: string): string {
  const scoped = `((${QUICK_GLOBALS.join()}) => (${head} {\n${body}\n}))`
  return `(__global, ...__standIns) => { with (__global) return ${scoped}(...__standIns) }`
}
