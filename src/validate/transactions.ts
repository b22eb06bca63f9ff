import { isArray, isOk, isStatus, type Command, type Reply } from '../resp/reply.ts'

/** Follows each client's transactions, so that every part of an EXEC's reply is paired with its own command. */
export class Transactions {
  private readonly queues = new Map<string, Command[]>()

  /** The commands that an EXEC ran, if this is one that ran. Give it every exchange, in order. */
  follow(client: string, command: Command, reply: Reply): Command[] | undefined {
    const name = command[0]?.toLowerCase()
    const queued = this.queues.get(client)
    if (name === 'multi' && isOk(reply)) this.queues.set(client, [])
    else if (isStatus(reply) && reply.status === 'QUEUED') queued?.push(command)
    return name === 'exec' && isArray(reply) ? queued : undefined
  }
}
