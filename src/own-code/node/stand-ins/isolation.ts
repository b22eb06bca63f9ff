import { AsyncLocalStorage, AsyncResource, createHook, type HookCallbacks } from 'node:async_hooks'
import channels from 'node:diagnostics_channel'
import { EventEmitter } from 'node:events'
import { Duplex, Readable, Writable } from 'node:stream'
import { membersNamed, type Call, type Members } from '../../process/globals.ts'
import type { Machine } from '../../process/machine.ts'
import type { ClientProcess } from '../../process/process.ts'
import type { StandIns } from '../stand-ins.ts'
import { copyOf } from './module-copy.ts'

/** What every process of this thread shares, and libraries are known to patch. */
const SHARED: object[] = [
  ...[Object, Array, String, BigInt, Date, Promise, Error, Map, Set, Buffer].flatMap((type) => [
    type,
    type.prototype,
  ]),
  ...[EventEmitter, Readable, Writable, Duplex].map((type) => type.prototype),
  globalThis,
  JSON,
]
const TRACING_EVENTS = ['start', 'end', 'asyncStart', 'asyncEnd', 'error']
const alive = new WeakMap<Machine, { count: number }>()
let pristine: [owner: object, members: Map<PropertyKey, PropertyDescriptor>][] | undefined

function undoPatches(): void {
  for (const [owner, members] of pristine!) {
    const names = Reflect.ownKeys(owner)
    if (names.length > members.size)
      for (const name of names) if (!members.has(name)) Reflect.deleteProperty(owner, name)
    for (const [name, member] of members)
      if (member.writable && !Object.is(Reflect.get(owner, name), member.value))
        Reflect.defineProperty(owner, name, member)
  }
}

/** Keeps a process's settings of Node to its own turns, and what a run patches from the runs after it. */
export function isolate(client: ClientProcess, { global, moduleNamed }: StandIns): void {
  pristine ??= SHARED.map((owner) => [
    owner,
    new Map(Reflect.ownKeys(owner).map((name) => [name, Reflect.getOwnPropertyDescriptor(owner, name)!])),
  ])
  const processes = alive.get(client.machine) ?? { count: 0 }
  alive.set(client.machine, processes)
  processes.count++
  client.onEnd.add(() => --processes.count === 0 && undoPatches())

  // Node gives its other warnings once in a thread's life, so they would show in one run and not in the next.
  const emitWarning = (warning: unknown): unknown =>
    (warning as Partial<Error>).name === 'MaxListenersExceededWarning' &&
    (moduleNamed('process').emitWarning as Call)(warning)
  let settings = {
    emitWarning: emitWarning as typeof process.emitWarning,
    maxListeners: 10,
    date: global.Date,
  }
  const swap = (): void => {
    const next = settings
    settings = {
      emitWarning: Reflect.get(process, 'emitWarning'),
      maxListeners: EventEmitter.defaultMaxListeners,
      date: Date.prototype.constructor,
    }
    process.emitWarning = next.emitWarning
    EventEmitter.defaultMaxListeners = next.maxListeners
    Date.prototype.constructor = next.date as DateConstructor
  }
  client.onTurn(swap)
}

/** Node's `async_hooks`. A storage or a hook slows every promise of the thread until it is disabled. */
export function asyncHooksOf(client: ClientProcess): Members {
  const disabledAtEnd = <Hook extends { disable(): unknown }>(hook: Hook): Hook => {
    client.keepContext = (work) => {
      const resource = new AsyncResource('Timeout')
      return () => resource.runInAsyncScope(work)
    }
    client.onEnd.add(() => hook.disable())
    return hook
  }
  class OwnStorage extends AsyncLocalStorage<unknown> {
    constructor(...options: []) {
      super(...options)
      disabledAtEnd(this)
    }
  }
  return copyOf('async_hooks', {
    AsyncLocalStorage: OwnStorage,
    createHook: (callbacks: HookCallbacks) => disabledAtEnd(createHook(callbacks)),
  })
}

/** Node's `diagnostics_channel`, with channels that only this process can reach. */
export function channelsOf(): Members {
  const named = new Map<string | symbol, channels.Channel>()
  const Channel = channels.Channel as unknown as new (name: string) => channels.Channel
  const channel = (name: string | symbol): channels.Channel => {
    // Node lists a channel under the name that it is made with, and keeps it alive by the name that it has.
    if (!named.has(name)) named.set(name, Object.assign(new Channel('faultline'), { name }))
    return named.get(name)!
  }
  return copyOf('diagnostics_channel', {
    channel,
    hasSubscribers: (name: string) => channel(name).hasSubscribers,
    subscribe: (name: string, listener: Call) => channel(name).subscribe(listener),
    unsubscribe: (name: string, listener: Call) => channel(name).unsubscribe(listener),
    tracingChannel: (given: unknown) =>
      channels.tracingChannel(
        (typeof given === 'string'
          ? membersNamed(TRACING_EVENTS, (event) => channel(`tracing:${given}:${event}`))
          : given) as never,
      ),
  })
}
