import fs from 'node:fs'
import { promisify } from 'node:util'
import { membersNamed, refusedIn, type Call, type Members } from '../../process/globals.ts'
import type { ClientProcess } from '../../process/process.ts'
import { settledInTurn } from '../../process/services.ts'
import { checkType } from '../../process/timers.ts'
import { callingBackInTurn, promisingInTurn } from './background.ts'
import { copyOf, realModule } from './module-copy.ts'
import type { Print } from '../../process/output.ts'

const real = realModule('fs') as Record<string, Call>
const CALLS = Object.keys(real).filter((name) => `${name}Sync` in real)
const PROMISED = CALLS.filter((name) => name in fs.promises)
const READS = /^(access|[fl]?stat|statfs|glob|readFile|readdir|readlink|realpath)$/
/** These have more to give than their synchronous forms do. */
const READS_IN_POOL = /^(exists|read|readv)$/
const PRINTS = /^(write|writev|writeFile|appendFile)$/
const HANDLE_WRITES = [
  'appendFile',
  'chmod',
  'chown',
  'truncate',
  'utimes',
  'write',
  'writeFile',
  'writev',
  'createWriteStream',
]
/** A process may close only what it opened. Node's error for this one is the right one for any other. */
const NO_DESCRIPTOR = 2 ** 31 - 1
const { O_WRONLY, O_RDWR, O_CREAT, O_TRUNC } = fs.constants

function isOutput(file: unknown): boolean {
  return file === 1 || file === 2
}

/** Takes flags, or options that have a `flag`. */
function opensToWrite(given: unknown): boolean {
  const flags = typeof given === 'object' ? (given as { flag?: unknown } | null)?.flag : given
  if (typeof flags === 'number') return (flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)) !== 0
  return typeof flags === 'string' && /[wa+]/.test(flags)
}

/** Node's `fs`. It reads the real disk. It writes nothing there, since each run would then change what the next one reads. */
export function fsOf(client: ClientProcess, print: Print): Members {
  const refuseWrite = (name: string): never => client.refuse('writes-file', { name: `fs.${name}` })
  const open = new Set<unknown>()
  client.onEnd.add(() => open.forEach((fd) => fs.closeSync(fd as number)))

  const syncOf = (name: string): Call => {
    const call = real[`${name}Sync`]!
    if (name === 'readFile')
      return (path, options) =>
        typeof options === 'object' && opensToWrite(options) ? refuseWrite(name) : call(path, options)
    if (READS.test(name) || READS_IN_POOL.test(name)) return call
    if (name === 'opendir') return (...args) => directoryOf(client, call(...args) as fs.Dir)
    if (name === 'close')
      return (fd) => (isOutput(fd) ? undefined : call(open.delete(fd) ? fd : NO_DESCRIPTOR))
    if (name === 'open')
      return (path, flags) => {
        const fd = opensToWrite(flags) ? refuseWrite(name) : call(path, flags)
        open.add(fd)
        return fd
      }
    return (file, data) => {
      if (isOutput(file) && name.endsWith('sync')) return undefined
      if (!isOutput(file) || !PRINTS.test(name)) return refuseWrite(name)
      const bytes = Buffer.concat([data].flat().map((part) => Buffer.from(part as string)))
      print(bytes.toString(), file === 2)
      return bytes.length
    }
  }
  const sync = membersNamed(CALLS, syncOf) as Record<string, Call>

  const callbackOf = (name: string): Call => {
    if (READS_IN_POOL.test(name)) return promisified(client, real[name]!)
    return (...args) => {
      const callback = (name === 'close' && args.length === 1 ? () => {} : args.pop()) as Call
      checkType(typeof callback === 'function', 'cb', 'function', callback)
      try {
        const result = sync[name]!(...args)
        client.afterBackground(() => callback(null, ...(result === undefined ? [] : [result])))
      } catch (error) {
        if (error instanceof TypeError) throw error
        client.afterBackground(() => callback(error))
      }
    }
  }
  const promiseOf =
    (name: string): Call =>
    (...args) =>
      settledInTurn(client, new Promise((resolve) => resolve(sync[name]!(...args))))

  const calls = membersNamed(CALLS, callbackOf)
  Object.assign(calls.realpath!, { native: callbackOf('realpath') })
  const streamOf = (Real: new (path: string, options: object) => object) =>
    function (this: unknown, path: string, given?: string | { fd?: number | { fd: number } }) {
      const options = typeof given === 'string' ? { encoding: given, fd: undefined } : { ...given }
      const fd = typeof options.fd === 'object' ? options.fd?.fd : options.fd
      if (Real === fs.WriteStream && !isOutput(fd)) refuseWrite('createWriteStream')
      // Node's streams are plain functions, which subclasses call on their own `this`.
      const stream: unknown = this instanceof Real ? this : Object.create(Real.prototype)
      Reflect.apply(Real, stream, [path, { fs: calls, ...options, fd }])
      return stream
    }
  const [ReadStream, WriteStream] = [fs.ReadStream, fs.WriteStream].map((Real) =>
    Object.assign(streamOf(Real as never), { prototype: Real.prototype }),
  )

  const openHandle = async (path: string, flags?: string): Promise<object> => {
    if (opensToWrite(flags)) refuseWrite('promises.open')
    const opened = fs.promises.open(path, flags).then((handle) => {
      const close = (): void => void handle.close()
      client.onEnd.add(close)
      const closeInTurn = (): Promise<void> => (
        client.onEnd.delete(close),
        settledInTurn(client, handle.close())
      )
      const createReadStream = (options?: object): fs.ReadStream => {
        const closing = { ...calls, close: (_: number, done: () => void) => void closeInTurn().then(done) }
        return ReadStream!('', { ...options, fd: handle.fd, fs: closing } as object) as fs.ReadStream
      }
      return promisingInTurn(client, handle, {
        ...membersNamed(HANDLE_WRITES, (name) => () => refuseWrite(name)),
        ...refusedIn(client, 'FileHandle', ['readableWebStream']),
        close: closeInTurn,
        createReadStream,
        readFile: (options: unknown) => promiseOf('readFile')(handle.fd, options),
        readLines: (options?: object) =>
          (realModule('readline').createInterface as Call)({
            input: createReadStream(options),
            crlfDelay: Infinity,
          }),
      })
    })
    return settledInTurn(client, opened)
  }

  return copyOf('fs', {
    ...calls,
    ...Object.fromEntries(CALLS.map((name) => [`${name}Sync`, sync[name]])),
    ...refusedIn(client, 'fs', ['watch', 'watchFile', 'openAsBlob']),
    ReadStream,
    WriteStream,
    FileReadStream: ReadStream,
    FileWriteStream: WriteStream,
    createReadStream: ReadStream,
    createWriteStream: WriteStream,
    promises: copyOf('fs/promises', {
      ...membersNamed(PROMISED, promiseOf),
      ...refusedIn(client, 'fs.promises', ['watch']),
      ...('glob' in sync && {
        async *glob(...args: unknown[]) {
          yield* (await promiseOf('glob')(...args)) as unknown[]
        },
      }),
      open: openHandle,
    }),
  })
}

/** With the form that `util.promisify` gives Node's own. */
function promisified(client: ClientProcess, call: Call): Call {
  const promised = promisify(call) as (...args: unknown[]) => Promise<unknown>
  return Object.assign(callingBackInTurn(client, call), {
    [promisify.custom]: (...args: unknown[]) => settledInTurn(client, promised(...args)),
  })
}

/** An open folder, whose entries are all read at once. */
function directoryOf(client: ClientProcess, dir: fs.Dir): object {
  const entries: fs.Dirent[] = []
  for (let entry; (entry = dir.readSync());) entries.push(entry)
  dir.closeSync()
  const readSync = (): fs.Dirent | null => entries.shift() ?? null
  const later = (result: unknown, callback?: Call): unknown =>
    callback
      ? client.afterBackground(() => callback(null, result))
      : settledInTurn(client, Promise.resolve(result))
  return {
    path: dir.path,
    readSync,
    closeSync() {},
    read: (callback?: Call) => later(readSync(), callback),
    close: (callback?: Call) => later(undefined, callback),
    async *[Symbol.asyncIterator]() {
      while (entries.length > 0) yield await later(readSync())
    },
  }
}
