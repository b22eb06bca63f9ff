import { createServer, type Server, type Socket } from 'node:net'
import { LOOPBACK } from '../../real/network/loopback.ts'
import { SetupError } from '../../real/setup-error.ts'
import { parseNumber } from '../../scenario/setup.ts'
import type { Address } from '../../sim/network.ts'
import { listen } from '../listen.ts'

const LAST_PORT = 65_535
const RETRY_MS = 200

/** The loopback port of each server. A server that is down does not listen on its own. */
export class Ports {
  readonly addresses = new Map<string, Address>()
  private readonly listeners = new Map<string, Server>()
  private readonly onConnection: (server: string, tcp: Socket) => void

  constructor(onConnection: (server: string, tcp: Socket) => void) {
    this.onConnection = onConnection
  }

  /** From the typed port up, or any free ones if it is 0. It takes all of them or none. */
  async take(servers: readonly string[], typedPort: string): Promise<void> {
    const max = LAST_PORT + 1 - servers.length
    const first = parseNumber('--port', typedPort, { default: 0, min: 0, max, unit: 'count' })
    try {
      for (const [index, server] of servers.entries()) {
        const port = await listen(this.listenerFor(server), String(first && first + index))
        this.addresses.set(server, { host: LOOPBACK, port })
      }
    } catch (error) {
      for (const server of servers) this.close(server)
      if (!(error instanceof SetupError) || servers.length === 1) throw error
      throw new SetupError(
        `The servers need ports ${first} to ${first + servers.length - 1}. ${error.message}`,
      )
    }
  }

  close(server: string): void {
    this.listeners.get(server)?.close()
    this.listeners.delete(server)
  }

  /** Another program may have taken the port meanwhile. `onTaken` then hears of it once, and this keeps trying. */
  reopen(server: string, onTaken: () => void): void {
    const listener = this.listenerFor(server)
    const attempt = (): unknown =>
      this.listeners.get(server) === listener && listener.listen(this.addresses.get(server))
    listener.once('error', onTaken).on('error', () => setTimeout(attempt, RETRY_MS))
    attempt()
  }

  private listenerFor(server: string): Server {
    const listener = createServer({ allowHalfOpen: true, noDelay: true }, (tcp) =>
      this.onConnection(server, tcp),
    )
    this.listeners.set(server, listener)
    return listener
  }
}
