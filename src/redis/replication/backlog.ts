import type { Command } from '../../resp/reply.ts'
import { wireBytes } from './protocol.ts'

const BLOCK_BYTES = 16 * 1024

interface Block {
  readonly commands: Command[]
  bytes: number
}

/** The recent end of the replication stream, from which a replica that was away can catch up. */
export class Backlog {
  /** The offset of the first byte held. The stream's first byte has offset 1. */
  firstOffset: number
  bytes = 0
  private readonly blocks: Block[] = []

  constructor(firstOffset: number) {
    this.firstOffset = firstOffset
  }

  /** Whole blocks are dropped, and only while `keptBytes` would remain. */
  append(command: Command, bytes: number, keptBytes: number): void {
    const { blocks } = this
    let last = blocks.at(-1)
    if (!last || last.bytes >= BLOCK_BYTES) blocks.push((last = { commands: [], bytes: 0 }))
    last.commands.push(command)
    last.bytes += bytes
    this.bytes += bytes
    while (blocks.length > 1 && this.bytes - blocks[0]!.bytes > keptBytes) {
      const dropped = blocks.shift()!
      this.bytes -= dropped.bytes
      this.firstOffset += dropped.bytes
    }
  }

  /** The stream from `offset` on. Undefined unless that is held, or is just past the end. */
  from(offset: number): Command[] | undefined {
    if (offset < this.firstOffset || offset > this.firstOffset + this.bytes) return undefined
    const commands = this.blocks.flatMap((block) => block.commands)
    let skipped = 0
    for (let at = this.firstOffset; at < offset; skipped++) at += wireBytes(commands[skipped]!)
    return commands.slice(skipped)
  }
}
