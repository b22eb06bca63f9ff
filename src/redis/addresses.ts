import type { Address, Network } from '../sim/network.ts'

export const DATA_PORT = 6379
export const SENTINEL_PORT = 26_379

/** Where a server listens. Unless the network gives it an address, its ip is its name, and its port the usual one. */
export function addressOf({ addresses }: Network, name: string, usualPort = DATA_PORT): Address {
  return addresses.get(name) ?? { host: name, port: usualPort }
}

/** The server that listens there, if one does. */
export function serverAt(network: Network, address: Address, usualPort = DATA_PORT): string | undefined {
  const host = address.host.toLowerCase() === 'localhost' ? '127.0.0.1' : address.host
  return network.servers.find((name) => {
    const own = addressOf(network, name, usualPort)
    return own.host === host && own.port === address.port
  })
}

/** The ip that a connection from this host comes from. */
export function ipOf(network: Network, name: string): string {
  const [shared] = network.addresses.values()
  return shared?.host ?? name
}

export function formatAddress({ host, port }: Address, between = ':'): string {
  return `${host}${between}${port}`
}
