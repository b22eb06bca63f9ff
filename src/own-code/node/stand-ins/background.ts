import { Transform, type TransformCallback } from 'node:stream'
import type { Gzip } from 'node:zlib'
import { membersNamed, type Call, type Members } from '../../process/globals.ts'
import type { ClientProcess } from '../../process/process.ts'
import { settledInTurn } from '../../process/services.ts'
import { copyOf, realModule } from './module-copy.ts'

/** One of Node's functions, whose callback comes in a later turn of the process. */
export function callingBackInTurn(client: ClientProcess, real: Call): Call {
  return (...args) => {
    const callback = args.at(-1)
    if (typeof callback !== 'function') return real(...args)
    let results: unknown[]
    let finish: () => void
    const done = new Promise<void>((resolve) => (finish = resolve))
    real(...args.slice(0, -1), (...given: unknown[]) => {
      results = given
      finish()
    })
    client.afterBackground(() => callback(...results), done)
    return undefined
  }
}

/** One of Node's objects, whose methods' promises settle in turns of the process. */
export function promisingInTurn<Real extends object>(
  client: ClientProcess,
  real: Real,
  own: object = {},
): Real {
  return new Proxy(real, {
    get(_, name): unknown {
      const member: unknown = Reflect.get(Object.hasOwn(own, name) ? own : real, name)
      if (typeof member !== 'function' || name === 'constructor' || Object.hasOwn(own, name)) return member
      return (...args: unknown[]) => {
        const result: unknown = member.apply(real, args)
        return result instanceof Promise ? settledInTurn(client, result) : result
      }
    },
  })
}

/** Drives one of `zlib`'s streams, and passes on in turns of the process what comes out. */
class ZlibStream extends Transform {
  readonly #client: ClientProcess
  readonly #real: Gzip
  readonly #output: Buffer[] = []
  #onError: (error: Error) => void = () => {}

  constructor(client: ClientProcess, real: Gzip) {
    super()
    this.#client = client
    this.#real = real
    real.on('data', (chunk: Buffer) => this.#output.push(chunk)).on('error', (error) => this.#onError(error))
  }

  get bytesWritten(): number {
    return this.#real.bytesWritten
  }

  flush(...args: unknown[]): void {
    const callback = typeof args.at(-1) === 'function' ? (args.pop() as () => void) : undefined
    // The empty write waits for those before it.
    this.write('', () =>
      this.#step(
        (done) => this.#real.flush(...(args as []), done),
        () => callback?.(),
      ),
    )
  }

  close(callback?: () => void): void {
    if (callback) this.once('close', callback)
    this.destroy()
  }

  override _transform(chunk: Buffer, _: string, callback: TransformCallback): void {
    this.#step((done) => this.#real.write(chunk, done), callback)
  }

  override _flush(callback: TransformCallback): void {
    if (this.#real.closed) callback()
    else this.#step((done) => this.#real.end().once('close', done), callback)
  }

  #step(start: (done: () => void) => void, callback: TransformCallback): void {
    let failure: Error | undefined
    const done = new Promise<void>((resolve) => {
      const earlier = this.#onError
      this.#onError = (error) => {
        failure = error
        earlier(error)
        resolve()
      }
      start(() => {
        this.#onError = earlier
        resolve()
      })
    })
    this.#client.afterBackground(() => {
      for (const chunk of this.#output.splice(0)) this.push(chunk)
      callback(failure)
    }, done)
  }
}

export function zlibOf(client: ClientProcess): Members {
  const real = realModule('zlib')
  const names = Object.keys(real)
  const calls = names.filter((name) => `${name}Sync` in real)
  const streams = names.filter((name) => name.startsWith('create') || `create${name}` in real)
  return copyOf('zlib', {
    ...membersNamed(calls, (name) => callingBackInTurn(client, real[name] as Call)),
    ...membersNamed(
      streams,
      (name) =>
        function (options: unknown) {
          const create = real[name.replace(/^(create)?/, 'create')] as Call
          return new ZlibStream(client, create(options) as Gzip)
        },
    ),
  })
}
