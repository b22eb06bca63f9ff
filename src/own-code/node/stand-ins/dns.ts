import { isIP } from 'node:net'
import { promisify } from 'node:util'
import type { ClientProcess } from '../../process/process.ts'
import { checkType } from '../../process/timers.ts'
import { copyOf, membersNamed, realModule, refusedIn, type Call, type Members } from './module-copy.ts'

const QUERIES = /^(resolve|reverse|lookupService|Resolver)/

/** Node's `dns`. It knows this machine and the run's servers, and asks nobody. */
export function dnsOf(client: ClientProcess): Members {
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
  const resolve4 = (host: string, ...rest: unknown[]): void =>
    lookup(host, (_: null, address: string) => (rest.at(-1) as Call)(null, [address]))
  const promisedLookup = (host: string, options?: object): Promise<object> =>
    new Promise((resolve) => {
      const found = find(host, options)
      client.afterBackground(() => resolve(found))
    })
  const common = {
    ...refusedIn(
      client,
      'dns',
      Object.keys(realModule('dns')).filter((name) => QUERIES.test(name)),
    ),
    ...membersNamed(['setServers', 'setDefaultResultOrder'], () => () => {}),
    getServers: () => [],
  }
  return copyOf('dns', {
    ...common,
    lookup: Object.assign(lookup, { [promisify.custom]: promisedLookup }),
    resolve4,
    promises: copyOf('dns/promises', { ...common, lookup: promisedLookup, resolve4: promisify(resolve4) }),
  })
}
