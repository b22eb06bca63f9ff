import { AsyncResource } from 'node:async_hooks'
import { createRequire } from 'node:module'
import net from 'node:net'
import { Duplex } from 'node:stream'
import type { problemsEn } from '../problems.en.ts'
import type { ClientProcess } from '../process/process.ts'
import { socketClassOf, type SocketOptions, type SocketParts } from '../process/socket.ts'
import { readConnectArguments } from '../process/tcp.ts'

const require = createRequire(import.meta.url)

const PARTS: SocketParts = {
  Duplex,
  Buffer,
  keepContext() {
    const resource = new AsyncResource('TCPWRAP')
    return (work) => resource.runInAsyncScope(work)
  },
}

type Module = Record<string, unknown>
type ServerClass = new (...args: unknown[]) => net.Server

/** Works with `new` and without, as the functions that it stands for do. */
function refusal(client: ClientProcess, key: keyof typeof problemsEn, name: string): () => never {
  return function () {
    return client.refuse(key, { name })
  }
}

/** A server can be made, as frameworks do while they load. It cannot listen. */
function serversOf(client: ClientProcess, Real: unknown): { Server: ServerClass; createServer: unknown } {
  class Server extends (Real as ServerClass) {
    override listen(): never {
      return client.refuse('listens', {})
    }
  }
  return { Server, createServer: (...args: unknown[]) => new Server(...args) }
}

/** Node's `net`, over the run's connections. */
export function netOf(client: ClientProcess): Module {
  const Socket = socketClassOf(client, PARTS)
  const family = { selects: true, attemptMs: 250 }
  const connect = (...args: unknown[]): Duplex => {
    const { options } = readConnectArguments(args)
    const socket = new Socket(options as SocketOptions)
    if (options.timeout) socket.setTimeout(options.timeout)
    return socket.connect(...args)
  }
  const { isIP, isIPv4, isIPv6, BlockList, SocketAddress } = net
  return {
    ...serversOf(client, net.Server),
    isIP,
    isIPv4,
    isIPv6,
    BlockList,
    SocketAddress,
    Socket,
    Stream: Socket,
    connect,
    createConnection: connect,
    getDefaultAutoSelectFamily: () => family.selects,
    setDefaultAutoSelectFamily: (selects: boolean) => void (family.selects = selects),
    getDefaultAutoSelectFamilyAttemptTimeout: () => family.attemptMs,
    setDefaultAutoSelectFamilyAttemptTimeout: (ms: number) => void (family.attemptMs = ms),
  }
}

/**
 * One of Node's modules with some of its exports replaced. The rest are read on demand, since a getter may load more of
 * Node, or warn.
 */
function amended(name: string, changesOf: (real: Module) => Module): Module {
  const real = require(`node:${name}`) as Module
  const module = changesOf(real)
  for (const key of Object.keys(real)) {
    if (key in module) continue
    const set = (value: unknown): void => void Object.defineProperty(module, key, { value, writable: true })
    Object.defineProperty(module, key, { get: () => real[key], set, enumerable: true, configurable: true })
  }
  return module
}

function httpOf(client: ClientProcess, name: 'http' | 'https'): Module {
  const refused = (what: string): unknown => refusal(client, 'http-call', `${name}.${what}`)
  return amended(name, (real) => ({
    ...serversOf(client, real.Server),
    request: refused('request'),
    get: refused('get'),
    ...(name === 'http' && { ClientRequest: refused('ClientRequest'), WebSocket: refused('WebSocket') }),
  }))
}

/** Node's modules that reach a network, by name. All of them load, and only `net` connects. */
export const NETWORK_MODULES: Readonly<Record<string, (client: ClientProcess) => Module>> = {
  net: netOf,
  http: (client) => httpOf(client, 'http'),
  https: (client) => httpOf(client, 'https'),
  tls: (client) =>
    amended('tls', (real) => ({
      ...serversOf(client, real.Server),
      connect: refusal(client, 'tls', 'tls.connect'),
      TLSSocket: refusal(client, 'tls', 'tls.TLSSocket'),
    })),
  http2: (client) =>
    amended('http2', () => ({
      connect: refusal(client, 'http-call', 'http2.connect'),
      createServer: serversOf(client, net.Server).createServer,
      createSecureServer: serversOf(client, net.Server).createServer,
    })),
  dgram: (client) => ({
    createSocket: refusal(client, 'not-simulated', 'dgram.createSocket'),
    Socket: refusal(client, 'not-simulated', 'dgram.Socket'),
  }),
}
