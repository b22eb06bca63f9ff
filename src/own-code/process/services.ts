import type { Duplex } from 'stream'
import type { Call, Members } from './globals.ts'
import type { ClientProcess } from './process.ts'
import { socketClassOf, type SocketOptions, type SocketParts } from './socket.ts'
import { readConnectArguments } from './tcp.ts'
import { checkType } from './timers.ts'

// The parts of Node's `net`, `dns`, `crypto` and `fs` that are the same on every engine.

/** The members of `net` that connect. */
export function socketsOf(client: ClientProcess, parts: SocketParts): Members {
  const Socket = socketClassOf(client, parts)
  const connect = (...args: unknown[]): Duplex => {
    const { options } = readConnectArguments(args)
    const socket = new Socket(options as SocketOptions)
    if (options.timeout) socket.setTimeout(options.timeout)
    return socket.connect(...args)
  }
  return { Socket, Stream: Socket, connect, createConnection: connect }
}

/** Works with `new` and without, as the functions that it stands for do. */
export function refusal(
  client: ClientProcess,
  key: 'tls' | 'http-call',
  name: string,
): (target: unknown) => never {
  return function (target) {
    const { hostname, host } = Object(target) as Partial<URL>
    const setting = key === 'tls' ? 'tls' : typeof target === 'string' ? target : (hostname ?? host)
    return client.refuse(key, { name }, new Error(), setting)
  }
}

/** `dns.lookup`, and what it finds. */
export function lookupsOf(client: ClientProcess, isIP: (host: string) => number) {
  const addressOf = (host: string): string => {
    checkType(typeof host === 'string', 'hostname', 'string', host)
    if (isIP(host)) return host
    return (
      client.machine.ipOf(host === client.name ? 'localhost' : host) ??
      client.refuse('other-host', { address: host })
    )
  }
  const find = (host: string, options?: { all?: boolean }): object => {
    const address = addressOf(host)
    const found = { address, family: isIP(address) || 4 }
    return options?.all ? [found] : found
  }
  const lookup = (host: string, ...rest: unknown[]): void => {
    const callback = rest.pop() as Call
    checkType(typeof callback === 'function', 'callback', 'function', callback)
    const found = find(host, rest[0] as object)
    client.afterBackground(() => callback(null, ...(Array.isArray(found) ? [found] : Object.values(found))))
  }
  return { find, lookup }
}

/** `redraw` fills a buffer from the process's seed. */
export function randomValuesOf(client: ClientProcess) {
  const { random } = client
  const redraw = <Data extends ArrayBufferView | ArrayBufferLike>(
    data: Data,
    offset = 0,
    count?: number,
  ): Data => {
    const all = ArrayBuffer.isView(data)
      ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
      : new Uint8Array(data)
    const width = (data as Partial<Uint8Array>).BYTES_PER_ELEMENT ?? 1
    const end = count === undefined ? all.length : (offset + count) * width
    for (let at = offset * width; at < end; at++) all[at] = random.uint32()
    return data
  }
  const randomUUID = (): string =>
    [
      random.hex(8),
      random.hex(4),
      `4${random.hex(3)}`,
      '89ab'[random.below(4)] + random.hex(3),
      random.hex(12),
    ].join('-')
  return { redraw, randomUUID }
}

/** Settles as Node's own promise does, in a later turn of the process. */
export function settledInTurn<Result>(client: ClientProcess, real: Promise<Result>): Promise<Result> {
  return new Promise((resolve) => client.afterBackground(() => resolve(real), real))
}
