import { EventEmitter } from 'node:events'
import { refusedIn, type Call, type Members } from '../../process/globals.ts'
import type { ClientProcess } from '../../process/process.ts'
import { copyOf } from './module-copy.ts'

/** One end of a `MessageChannel`. Messages wait until somebody listens. */
class MessagePort extends EventEmitter {
  peer: MessagePort | undefined
  readonly #client: ClientProcess
  readonly #waiting: unknown[] = []
  readonly #wrappers = new Map<Call, Call>()
  #onmessage: Call | null = null

  constructor(client: ClientProcess) {
    super()
    this.#client = client
    this.on('newListener', (event) => event === 'message' && this.start())
  }

  get onmessage(): Call | null {
    return this.#onmessage
  }

  set onmessage(listener: Call | null) {
    if (this.#onmessage) this.removeEventListener('message', this.#onmessage)
    this.#onmessage = listener
    if (listener) this.addEventListener('message', listener)
  }

  addEventListener(type: string, listener: Call, options?: { once?: boolean }): void {
    this.#wrappers.set(listener, (data) => listener({ type, data, target: this }))
    this[options?.once ? 'once' : 'on'](type, this.#wrappers.get(listener)!)
  }

  removeEventListener(type: string, listener: Call): void {
    this.off(type, this.#wrappers.get(listener) ?? listener)
  }

  postMessage(message: unknown): void {
    if (!this.peer) return
    this.peer.#waiting.push(structuredClone(message))
    this.peer.start()
  }

  start(): void {
    this.#client.afterBackground(() => {
      while (this.#waiting.length > 0 && this.listenerCount('message') > 0)
        this.emit('message', this.#waiting.shift())
    })
  }

  close(): void {
    for (const port of this.peer ? [this, this.peer] : []) {
      port.peer = undefined
      this.#client.afterBackground(() => port.emit('close'))
    }
  }

  ref(): void {}

  unref(): void {}
}

/** Node's `worker_threads`, as the main thread of a process that starts no other. */
export function threadsOf(client: ClientProcess): Members {
  class MessageChannel {
    readonly port1 = new MessagePort(client)
    readonly port2 = new MessagePort(client)

    constructor() {
      this.port1.peer = this.port2
      this.port2.peer = this.port1
    }
  }
  const data = new Map<unknown, unknown>()
  return copyOf('worker_threads', {
    ...refusedIn(client, 'worker_threads', [
      'Worker',
      'BroadcastChannel',
      'receiveMessageOnPort',
      'postMessageToThread',
    ]),
    isMainThread: true,
    parentPort: null,
    workerData: null,
    threadId: 0,
    resourceLimits: {},
    MessageChannel,
    MessagePort,
    getEnvironmentData: (key: unknown) => data.get(key),
    setEnvironmentData: (key: unknown, value: unknown) => void data.set(key, value),
  })
}

/** Node's `cluster`, as a primary that has no workers. */
export function clusterOf(client: ClientProcess): object {
  const role = { isPrimary: true, isMaster: true, isWorker: false, workers: {}, settings: {} }
  return Object.assign(
    new EventEmitter(),
    role,
    refusedIn(client, 'cluster', ['fork', 'setupPrimary', 'setupMaster']),
  )
}
