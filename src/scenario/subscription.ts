import { Fifo } from '../collections/fifo.ts'
import type { Bytes } from '../resp/bytes.ts'
import { isArray } from '../resp/reply.ts'
import { perform, type Program } from './program.ts'
import type { Connection } from './runtime/connection.ts'
import type { Routes } from './runtime/routes.ts'

/** The messages of one channel, for one reader. It ends with its connection, and does not subscribe again. */
export class Subscription {
  readonly connection: Connection
  private readonly unread = new Fifo<Bytes>()
  private wake: (() => void) | undefined

  constructor(routes: Routes) {
    this.connection = routes.dedicate(() => this.wake?.())
    this.connection.onPush = (push) => {
      if (!isArray(push) || push[0] !== 'message') return
      this.unread.push(push[2] as Bytes)
      this.wake?.()
    }
  }

  get isOpen(): boolean {
    return this.connection.isOpen
  }

  /** The oldest unread message. Null if none comes within `timeoutMs`, and at once if the connection has closed. */
  next(timeoutMs: number): Program<Bytes | null> {
    return perform((task) => {
      const wake = (): void => {
        if (this.wake !== wake) return
        this.wake = undefined
        task.resume(this.unread.shift() ?? null)
      }
      this.wake = wake
      task.client.after(this.unread.length === 0 && this.isOpen ? timeoutMs * 1000 : 0, wake)
    })
  }

  close(): void {
    this.connection.close()
  }
}
