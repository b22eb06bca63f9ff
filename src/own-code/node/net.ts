import { AsyncResource } from 'node:async_hooks'
import net from 'node:net'
import { Duplex } from 'node:stream'
import { installBackstop } from '../../real/network/backstop.ts'
import { membersNamed, type Members } from '../process/globals.ts'
import type { ClientProcess } from '../process/process.ts'
import { refusal, socketsOf } from '../process/services.ts'
import type { SocketParts } from '../process/socket.ts'
import { copyOf, realModule } from './stand-ins/module-copy.ts'
import { turn } from './strays.ts'

const PARTS: SocketParts = {
  Duplex,
  Buffer,
  nextTick: (work) => process.nextTick(work),
  keepContext() {
    const resource = new AsyncResource('TCPWRAP')
    return (work) => resource.runInAsyncScope(work)
  },
}

type ServerClass = new (...args: unknown[]) => net.Server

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
function netOf(client: ClientProcess): Members {
  const family = { selects: true, attemptMs: 250 }
  const { isIP, isIPv4, isIPv6, BlockList, SocketAddress } = net
  return {
    ...serversOf(client, net.Server),
    isIP,
    isIPv4,
    isIPv6,
    BlockList,
    SocketAddress,
    ...socketsOf(client, PARTS),
    getDefaultAutoSelectFamily: () => family.selects,
    setDefaultAutoSelectFamily: (selects: boolean) => void (family.selects = selects),
    getDefaultAutoSelectFamilyAttemptTimeout: () => family.attemptMs,
    setDefaultAutoSelectFamilyAttemptTimeout: (ms: number) => void (family.attemptMs = ms),
  }
}

function httpOf(client: ClientProcess, name: 'http' | 'https'): Members {
  const calls = ['request', 'get', ...(name === 'http' ? ['ClientRequest', 'WebSocket'] : [])]
  return copyOf(name, {
    ...serversOf(client, realModule(name).Server),
    ...membersNamed(calls, (call) => refusal(client, 'http-call', `${name}.${call}`)),
  })
}

/** Node's modules that reach a network, by name. All of them load, and only `net` connects. */
export const NETWORK_MODULES: Record<string, (own: { client: ClientProcess }) => Members> = {
  net: ({ client }) => netOf(client),
  http: ({ client }) => httpOf(client, 'http'),
  https: ({ client }) => httpOf(client, 'https'),
  http2({ client }) {
    const { createServer } = serversOf(client, net.Server)
    const connect = refusal(client, 'http-call', 'http2.connect')
    return copyOf('http2', { connect, createServer, createSecureServer: createServer })
  },
  tls: ({ client }) =>
    copyOf('tls', {
      ...serversOf(client, realModule('tls').Server),
      ...membersNamed(['connect', 'TLSSocket'], (call) => refusal(client, 'tls', `tls.${call}`)),
    }),
}

/** The processes of the run in progress. */
const living = new Set<ClientProcess>()
let hasBackstop = false

function refuseEscape(address: string): never {
  const client = turn.client ?? [...living][0]
  client?.refuse('past-simulation', { address }, new Error(), address)
  throw new Error(`Faultline did not start ${address}, so nothing may connect to it.`)
}

/** Stops code that finds its way around the stand-ins, for as long as this thread lives. Call it before any server starts. */
export function confineThread(): void {
  // Faultline's unit tests share their threads with tests that talk to other processes.
  if (hasBackstop || import.meta.env.MODE === 'test') return
  hasBackstop = true
  installBackstop(refuseEscape)
}

/** What the backstop stops during this process's life ends its run. */
export function answerForEscapes(client: ClientProcess): void {
  living.add(client)
  client.onEnd.add(() => living.delete(client))
}
