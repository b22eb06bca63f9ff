import { AsyncLocalStorage } from 'node:async_hooks'
import { Socket } from 'node:net'
import { LOOPBACK } from './loopback.ts'

type Method = (this: Handle, ...args: never[]) => unknown
type Methods = Record<string, Method>

interface Handle {
  getsockname(into: { port?: number }): void
}

/** Every port that Faultline gives a server or a proxy is one that this thread has listened on. */
const ownPorts = new Set<number>()
const exempt = new AsyncLocalStorage<true>()

function nativeClass(binding: string, name: string): Methods {
  const native = process as unknown as { binding(name: string): Record<string, { prototype: Methods }> }
  return native.binding(binding)[name]!.prototype
}

/** For Faultline's own download of Redis, and whatever that sets off. */
export function pastBackstop<Result>(work: () => Promise<Result>): Promise<Result> {
  // While a store is enabled, every promise of the thread is slower.
  return exempt.run(true, work).finally(() => exempt.disable())
}

/**
 * From now on this thread reaches only ports that it has opened itself. The checks sit on Node's native handles, under
 * `fetch`, `http`, `tls` and `net` alike. `refuse` must throw.
 */
export function installBackstop(refuse: (address: string) => never): void {
  const check = (host: unknown, port?: unknown): void => {
    if (exempt.getStore() || (host === LOOPBACK && ownPorts.has(Number(port)))) return
    refuse(port === undefined ? String(host) : `${String(host)}:${Number(port)}`)
  }
  const guard = (methods: Methods, names: string[], addressIn: (args: unknown[]) => unknown[]): void => {
    for (const name of names) {
      const real = methods[name]!
      methods[name] = function (...args) {
        const [host, port] = addressIn(args)
        check(host, port)
        return real.apply(this, args)
      }
    }
  }
  const tcp = nativeClass('tcp_wrap', 'TCP')
  const udp = nativeClass('udp_wrap', 'UDP')
  const resolver = nativeClass('cares_wrap', 'ChannelWrap')
  const queries = Object.getOwnPropertyNames(resolver).filter((name) => /^(query|getHostBy)/.test(name))
  guard(tcp, ['connect', 'connect6'], ([, host, port]) => [host, port])
  guard(nativeClass('pipe_wrap', 'Pipe'), ['connect'], ([, path]) => [path])
  guard(udp, ['connect', 'connect6'], ([host, port]) => [`udp://${String(host)}`, port])
  guard(udp, ['send', 'send6'], ([, , , port, host]) => [`udp://${String(host)}`, port])
  guard(resolver, queries, ([, name]) => [`dns:${String(name)}`])
  // A socket looks its host up before it uses its handle, and that too would leave the machine.
  guard(Socket.prototype as unknown as Methods, ['connect'], (args) => {
    const [first, second] = args.flat()
    const given =
      typeof first === 'object' ? first : { port: first, host: typeof second === 'string' && second }
    const { path, host, port } = Object(given) as Record<string, unknown>
    return path ? [path] : [host || 'localhost', port]
  })

  const listen = tcp.listen!
  tcp.listen = function (...args) {
    const failure = listen.apply(this, args)
    const bound: { port?: number } = {}
    if (!failure) this.getsockname(bound)
    if (bound.port) ownPorts.add(bound.port)
    return failure
  }
}
