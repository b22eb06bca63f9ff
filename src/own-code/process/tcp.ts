import type { Address } from '../definition.ts'
import type { ClientProcess } from './process.ts'

// The arguments and errors of Node's sockets.

/** Linux's numbers on every system, so that a run is the same everywhere. */
const ERRNOS = { EPIPE: -32, ECONNRESET: -104, EISCONN: -106, ECONNREFUSED: -111, EALREADY: -114 }
const MOST_PORT = 65_535

export interface ConnectOptions {
  readonly host?: string
  readonly port?: unknown
  readonly path?: string | null
  readonly family?: number
  readonly timeout?: number
  readonly lookup?: (
    host: string,
    options: object,
    done: (error: Error | null, found: string | { address: string }[]) => void,
  ) => void
}

export function codedError(code: string, message: string, Kind: ErrorConstructor = Error): Error {
  return Object.assign(new Kind(message), { code })
}

/** It has the stack of `origin`, so that an error which nothing handles points at the code that connected. */
export function systemError(code: keyof typeof ERRNOS, syscall: string, origin: Error, to?: Address): Error {
  const error = new Error(`${syscall} ${code}${to ? ` ${to.host}:${to.port}` : ''}`)
  error.stack = origin.stack?.replace(/^.*/, String(error))
  return Object.assign(
    error,
    { errno: ERRNOS[code], code, syscall },
    to && { address: to.host, port: to.port },
  )
}

/** 0 for a host's name. */
export function familyOf(host: string): 0 | 4 | 6 {
  if (/^\d+(\.\d+){3}$/.test(host)) return 4
  return host.includes(':') ? 6 : 0
}

/** Takes `(options)`, `(path)` or `(port, host?)`, each with or without a listener at the end. */
export function readConnectArguments(args: unknown[]): { options: ConnectOptions; onConnect?: () => void } {
  const [first, second] = args
  const last = args.at(-1)
  const onConnect = typeof last === 'function' ? (last as () => void) : undefined
  if (typeof first === 'object' && first !== null) return { options: first, onConnect }
  if (typeof first === 'string' && !(Number(first) >= 0)) return { options: { path: first }, onConnect }
  return { options: { port: first, host: typeof second === 'string' ? second : undefined }, onConnect }
}

/** Throws what Node throws for a bad port. */
export function addressIn(process: ClientProcess, { host, port, path }: ConnectOptions): Address {
  if (path) process.refuse('unix-socket', { path }, new Error(), path)
  if (port === undefined)
    throw codedError(
      'ERR_MISSING_ARGS',
      'The "options" or "port" or "path" argument must be specified',
      TypeError,
    )
  if (typeof port !== 'number' && typeof port !== 'string') {
    const message = 'The "options.port" property must be one of type number or string.'
    throw codedError('ERR_INVALID_ARG_TYPE', message, TypeError)
  }
  const number = String(port).trim() === '' ? NaN : Number(port)
  if (!Number.isInteger(number) || number < 0 || number > MOST_PORT) {
    const received = `type ${typeof port} (${typeof port === 'string' ? `'${port}'` : port})`
    throw codedError(
      'ERR_SOCKET_BAD_PORT',
      `Port should be >= 0 and < 65536. Received ${received}.`,
      RangeError,
    )
  }
  return { host: host || 'localhost', port: number }
}
