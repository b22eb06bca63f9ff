import { isIP } from 'node:net'
import { promisify } from 'node:util'
import { membersNamed, refusedIn, type Call, type Members } from '../../process/globals.ts'
import type { ClientProcess } from '../../process/process.ts'
import { lookupsOf } from '../../process/services.ts'
import { copyOf, realModule } from './module-copy.ts'

const QUERIES = /^(resolve|reverse|lookupService|Resolver)/

/** Node's `dns`. It knows this machine and the run's servers, and asks nobody. */
export function dnsOf(client: ClientProcess): Members {
  const { find, lookup } = lookupsOf(client, isIP)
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
