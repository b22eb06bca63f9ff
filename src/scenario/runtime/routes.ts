import type { Command, Reply } from '../../resp/reply.ts'
import type { Topology } from '../topology.ts'
import type { Client } from './client.ts'
import { ClusterRoute } from './cluster-route.ts'
import { Connection, type Route } from './connection.ts'
import { SentinelRoute } from './sentinel-route.ts'

const COMMAND_TIMEOUT_MS = 5000
const LOOKUP_TIMEOUT_MS = 500

/** A command that a program sent, and what came back. */
export interface Exchange {
  readonly client: string
  readonly command: Command
  readonly reply: Reply
}

/** Every way that one client reaches the servers. */
export class Routes {
  readonly onExchange: ((exchange: Exchange) => void) | undefined
  private readonly client: Client
  private readonly topology: Topology
  private readonly connections = new Map<string, Connection>()
  private readonly dedicated = new Set<Connection>()
  private readonly blockingRoutes = new Map<number, Route>()
  private masterRoute: Route | undefined

  constructor(client: Client, topology: Topology, onExchange?: (exchange: Exchange) => void) {
    this.client = client
    this.topology = topology
    this.onExchange = onExchange
  }

  get master(): Route {
    return (this.masterRoute ??= this.routeToMaster(COMMAND_TIMEOUT_MS))
  }

  /** To the master, over connections that bear `blockMs` more silence than usual. */
  blocking(blockMs: number): Route {
    let route = this.blockingRoutes.get(blockMs)
    if (!route) this.blockingRoutes.set(blockMs, (route = this.routeToMaster(blockMs + COMMAND_TIMEOUT_MS)))
    return route
  }

  /** A new connection to the first node, which nothing else will use. `onClose` is called once. */
  dedicate(onClose: () => void): Connection {
    const connection = new Connection(this.client, this.topology.nodes[0]!.name, COMMAND_TIMEOUT_MS)
    this.dedicated.add(connection)
    connection.onClose = () => this.dedicated.delete(connection) && onClose()
    return connection
  }

  private routeToMaster(timeoutMs: number): Route {
    const { client, topology } = this
    const lookupsTo = (server: string): Connection => this.to(server, LOOKUP_TIMEOUT_MS, 'lookup')
    const commandsTo = (server: string): Connection => this.to(server, timeoutMs)
    if (topology.cluster) return new ClusterRoute(client, topology, commandsTo, lookupsTo)
    if (!topology.sentinels) return commandsTo(topology.nodes[0]!.name)
    return new SentinelRoute(topology.sentinels.names.map(lookupsTo), (ip, port) =>
      commandsTo(client.world.serverAt(ip, port)),
    )
  }

  to(server: string, timeoutMs = COMMAND_TIMEOUT_MS, kind: 'command' | 'lookup' = 'command'): Connection {
    const name = `${server} ${timeoutMs}`
    let connection = this.connections.get(name)
    if (!connection) {
      connection = new Connection(this.client, server, timeoutMs, kind)
      this.connections.set(name, connection)
    }
    return connection
  }

  closeAll(): void {
    for (const connection of [...this.connections.values(), ...this.dedicated]) connection.close()
  }
}
