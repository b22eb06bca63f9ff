import type { Bytes } from '../../resp/bytes.ts'
import type { ByteWire, CloseReason } from '../../scenario/world.ts'
import type { Address } from '../definition.ts'
import { CONNECTED, DIALLED, DISCONNECTED } from '../facts.ts'
import type { ClientProcess } from './process.ts'

/** Each is called in a turn of the process. */
export interface ConnectionListener {
  onOpen(): void
  onBytes(bytes: Bytes): void
  onClose(reason: CloseReason): void
}

/** A process's TCP connection to one of the run's servers. Any other address ends the run. */
export function connect(process: ClientProcess, address: Address, listener: ConnectionListener): ByteWire {
  const { machine } = process
  const server =
    machine.serverAt(address) ?? process.refuse('other-host', { address: `${address.host}:${address.port}` })
  if (process.state === 'down') return { write() {}, end() {}, destroy() {} }
  const which = { number: machine.counts.connections++, server }
  const kind = server.startsWith('sentinel') ? 'lookup' : 'command'
  const hear = (work: () => void): void => process.enqueue(() => process.onEnd.has(destroy) && work())
  const forget = (how: CloseReason | 'left'): void => {
    if (process.onEnd.delete(destroy)) process.note(DISCONNECTED, { ...which, how })
  }
  const destroy = (): void => {
    forget('left')
    wire.destroy()
  }
  process.note(DIALLED, which)
  process.onEnd.add(destroy)
  const wire = machine.world.dial!(process.name, server, {
    onCommand: () => kind,
    onOpen: () =>
      hear(() => {
        process.note(CONNECTED, which)
        listener.onOpen()
      }),
    onBytes: (bytes) => hear(() => listener.onBytes(bytes)),
    onClose: (reason) =>
      hear(() => {
        forget(reason)
        listener.onClose(reason)
      }),
  })
  return { write: (bytes) => wire.write(bytes), end: () => wire.end(), destroy }
}
