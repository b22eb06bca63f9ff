import type { Socket } from 'node:net'
import type { ByteConnection } from '../../model/byte-connection.ts'
import type { Bytes } from '../../resp/bytes.ts'
import type { ByteListener } from '../../scenario/world.ts'

/** When all clients together leave this much unread, the one that leaves most is dropped. */
const MAX_UNREAD_BYTES = 512 * 2 ** 20
const FLUSH_BYTES = 2 ** 16

const backedUp = new Set<Socket>()

function dropSlowest(): void {
  const sockets = [...backedUp]
  if (sockets.reduce((sum, { writableLength }) => sum + writableLength, 0) <= MAX_UNREAD_BYTES) return
  const slowest = sockets.reduce((one, other) => (other.writableLength > one.writableLength ? other : one))
  backedUp.delete(slowest)
  slowest.destroy()
}

/** Joins a TCP connection to one of the model's. `act` does something to the simulation at the present moment. */
export function bridge(
  tcp: Socket,
  dial: (listener: ByteListener) => ByteConnection,
  act: (action: () => void) => void,
): void {
  let unsent: Bytes = ''

  function flush(): void {
    if (unsent !== '' && tcp.writable) tcp.write(unsent, 'latin1')
    unsent = ''
    if (!tcp.writableNeedDrain) return
    backedUp.add(tcp)
    dropSlowest()
  }

  const connection = dial({
    onBytes(bytes) {
      // The rest of a dropped client's pipeline would hold up the others.
      if (!tcp.writable) return connection.socket.sever()
      if (unsent === '') process.nextTick(flush)
      unsent += bytes
      if (unsent.length > FLUSH_BYTES) flush()
    },
    onClose(reason) {
      flush()
      if (reason === 'closed') tcp.destroySoon()
      else if (reason === 'dropped') tcp.destroy()
      else if (!tcp.destroyed) tcp.resetAndDestroy()
    },
  })

  connection.socket.countBackedUpBytes = () => tcp.writableLength
  tcp.setEncoding('latin1')
  tcp.on('data', (bytes: Bytes) => act(() => connection.write(bytes)))
  for (const event of ['drain', 'close']) tcp.on(event, () => backedUp.delete(tcp))
  tcp.on('end', () => act(() => connection.end()))
  tcp.on('close', () => act(() => connection.destroy()))
  // A client that vanishes is no fault of the server's, and `close` follows.
  tcp.on('error', () => {})
}
