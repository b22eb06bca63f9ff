import { isIP, isIPv4, isIPv6 } from 'node:net'
import { Duplex } from 'node:stream'
import type { ByteWire } from '../../scenario/world.ts'
import { connect } from '../process/connection.ts'
import type { ClientProcess } from '../process/process.ts'

/** Node's `net`, over the run's connections. */
export function netOf(client: ClientProcess): object {
  class Socket extends Duplex {
    connecting = true
    private readonly wire: ByteWire

    constructor({ host = 'localhost', port }: { host?: string; port: number }) {
      super({ allowHalfOpen: false })
      this.wire = connect(
        client,
        { host, port: Number(port) },
        {
          onOpen: () => {
            this.connecting = false
            this.emit('connect')
          },
          onBytes: (bytes) => this.push(Buffer.from(bytes, 'latin1')),
          onClose: (reason) => {
            if (reason === 'closed' || reason === 'dropped') return void this.push(null)
            const code = reason === 'refused' ? 'ECONNREFUSED' : 'ECONNRESET'
            this.destroy(Object.assign(new Error(code), { code }))
          },
        },
      )
    }

    setNoDelay(): this {
      return this
    }

    setKeepAlive(): this {
      return this
    }

    setTimeout(): this {
      return this
    }

    override _read(): void {}

    override _write(chunk: Buffer, _: string, done: () => void): void {
      this.wire.write(chunk.toString('latin1'))
      done()
    }

    override _final(done: () => void): void {
      this.wire.end()
      done()
    }

    override _destroy(error: Error | null, done: (error: Error | null) => void): void {
      this.wire.destroy()
      done(error)
    }
  }
  const createConnection = (options: { port: number }): Socket => new Socket(options)
  return { Socket, createConnection, connect: createConnection, isIP, isIPv4, isIPv6 }
}
