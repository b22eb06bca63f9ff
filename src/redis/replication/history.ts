import type { Random } from '../../random/random.ts'
import type { Command } from '../../resp/reply.ts'
import { Backlog } from './backlog.ts'
import { wireBytes } from './protocol.ts'

const ID_DIGITS = 40
const NO_ID = '0'.repeat(ID_DIGITS)

/** Which stream of writes a node's data comes from, and how far along it the node is. */
export class History {
  id: string
  offset = 0
  /** The history that this one forked from, and the first offset that the two do not share. */
  previousId = NO_ID
  forkOffset = -1
  /** Until there is one, writes are not counted. */
  backlog: Backlog | undefined = undefined
  private readonly random: Random

  constructor(random: Random) {
    this.random = random
    this.id = random.hex(ID_DIGITS)
  }

  append(command: Command, backlogBytes: number): void {
    const bytes = wireBytes(command)
    this.offset += bytes
    this.backlog?.append(command, bytes, backlogBytes)
  }

  /** Goes on under a new id, as after a promotion. Replicas of the old history can still catch up. */
  fork(id = this.random.hex(ID_DIGITS)): void {
    this.previousId = this.id
    this.forkOffset = this.offset + 1
    this.id = id
  }

  /** Breaks with the past: nobody can catch up from before this. */
  restart(id = this.random.hex(ID_DIGITS), offset = this.offset): void {
    this.id = id
    this.offset = offset
    this.previousId = NO_ID
    this.forkOffset = -1
    this.backlog = undefined
  }

  keepBacklog(): void {
    this.backlog ??= new Backlog(this.offset + 1)
  }

  /** What a replica that needs `offset` of history `id` has missed. Undefined if it needs a full copy. */
  missedBy(id: string, offset: number): Command[] | undefined {
    const isShared = id === this.id || (id === this.previousId && offset <= this.forkOffset)
    return isShared ? this.backlog?.from(offset) : undefined
  }
}
