import { Fifo } from '../collections/fifo.ts'
import type { Bytes } from '../resp/bytes.ts'
import { isArray, isError, isPush, type Command, type Reply } from '../resp/reply.ts'
import { perform, SingleEffect, type Program } from './program.ts'
import type { Connection, Route } from './runtime/connection.ts'
import type { Exchange, Routes } from './runtime/routes.ts'
import type { Task } from './runtime/task.ts'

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

export type Argument = Bytes | number

/**
 * Sends real Redis commands, to the current master unless `at` says otherwise. Errors come back as replies and are
 * never thrown. A failed connection gives one that starts with IOERR.
 */
export class RedisClient {
  private readonly routes: Routes
  private readonly route: Route | undefined

  constructor(routes: Routes, route?: Route) {
    this.routes = routes
    this.route = route
  }

  at(server: string, timeoutMs?: number): RedisClient {
    return new RedisClient(this.routes, this.routes.to(server, timeoutMs))
  }

  /** For commands that block on the master for up to `blockMs`. They hold up none of this client's other commands. */
  blocking(blockMs: number): RedisClient {
    return new RedisClient(this.routes, this.routes.blocking(blockMs))
  }

  /** A new connection to the first node, for state such as WATCH that other tasks must not share. */
  ownConnection(listener?: { onPush(items: readonly Reply[]): void; onClose(): void }): RedisClient {
    const connection = this.routes.dedicate(() => listener?.onClose())
    connection.onPush = (push) => isPush(push) && listener?.onPush(push.items)
    return new RedisClient(this.routes, connection)
  }

  /** Subscribes on a new connection to the first node. If that fails, the subscription comes back closed. */
  subscribe(channel: Bytes): Program<Subscription> {
    return perform((task) => {
      const subscription = new Subscription(this.routes)
      const subscriber = new RedisClient(this.routes, subscription.connection)
      subscriber.send(task, ['SUBSCRIBE', channel], (reply) => {
        if (isError(reply)) subscription.close()
        task.resume(subscription)
      })
    })
  }

  /** Closes all of this client's connections. Its next command dials again, and asks Sentinel where to. */
  hangUp(): void {
    this.routes.closeAll()
  }

  call(...words: Argument[]): Program<Reply> {
    return new PendingCall(this, asCommand(words))
  }

  /** Sends every command before it reads any reply. */
  pipeline(commands: readonly (readonly Argument[])[]): Program<Reply[]> {
    return perform((task) => {
      const replies: Reply[] = []
      const collect = (reply: Reply): void => {
        if (replies.push(reply) === commands.length) task.resume(replies)
      }
      if (commands.length === 0) task.client.after(0, () => task.resume(replies))
      for (const words of commands) this.send(task, asCommand([...words]), collect)
    })
  }

  /** For effects. A program uses `call`. */
  send(task: Task, command: Command, onReply: (reply: Reply) => void): void {
    const { onExchange } = this.routes
    const route = this.route ?? this.routes.master
    route.send(command, task.isTraced, onExchange ? reporting(onExchange, task, command, onReply) : onReply)
  }
}

class PendingCall extends SingleEffect<Reply> {
  private readonly redis: RedisClient
  private readonly command: Command

  constructor(redis: RedisClient, command: Command) {
    super()
    this.redis = redis
    this.command = command
  }

  start(task: Task): void {
    this.redis.send(task, this.command, task.resume)
  }
}

/** Turns numbers into text, in place. */
function asCommand(words: Argument[]): Command {
  for (let index = 0; index < words.length; index++) {
    if (typeof words[index] !== 'string') words[index] = String(words[index])
  }
  return words as Command
}

function reporting(
  onExchange: (exchange: Exchange) => void,
  { client }: Task,
  command: Command,
  onReply: (reply: Reply) => void,
): (reply: Reply) => void {
  return (reply) => {
    onExchange({ client: client.name, command, reply })
    onReply(reply)
  }
}
