import { deepStrictEqual } from 'node:assert'
import { isStatus, type Command } from '../src/resp/reply.ts'
import { BareNode } from './bare-node.ts'
import { FILL } from './loads.ts'
import { Mock } from './mock.ts'
import { figure, type Row } from './row.ts'
import { repeat, timeMs } from './timing.ts'

const ROUNDS = 16
const UNORDERED = new Set(['SMEMBERS', 'SINTER', 'SUNION', 'SDIFF'])
const RANDOM = new Set(['SPOP', 'SRANDMEMBER'])

/** Only `commands` is timed. */
export interface Load {
  readonly before?: readonly Command[]
  readonly commands: readonly Command[]
  readonly after?: readonly Command[]
}

/** Commands a second. */
export interface Rates {
  readonly node: number
  readonly mock: number
}

/** What is left of a reply without the client library's way of giving it, and without what Redis leaves open. */
function essence(name: string, reply: unknown): unknown {
  if (RANDOM.has(name)) return typeof reply
  if (isStatus(reply)) return reply.status
  if (Array.isArray(reply)) return UNORDERED.has(name) ? reply.map(String).sort() : reply.map(String)
  return typeof reply === 'object' && reply !== null ? Object.entries(reply).flat() : String(reply)
}

/** The bare node and `ioredis-mock`, which hold the same keys and take turns at the same commands. */
export class Duel {
  lastReply: unknown
  private readonly node = new BareNode()
  private readonly mock = new Mock()

  static async start(): Promise<Duel> {
    const duel = new Duel()
    // The instances of the mock share their data.
    await duel.sendToBoth([['FLUSHALL'], ...FILL])
    return duel
  }

  async rates({ before = [], commands, after = [] }: Load): Promise<Rates> {
    await this.sendToBoth([...before, ...commands, ...after])
    // Keeping all the replies would time the garbage collector.
    const consume = (reply: unknown): unknown => (this.lastReply = reply)
    const [nodeRound, mockRound] = [
      (some: readonly Command[]) => (): unknown =>
        some.forEach((command) => consume(this.node.send(command))),
      (some: readonly Command[]) => this.mock.prepare(some, consume),
    ].map((prepare) => {
      const [setUp, work, tidy] = [prepare(before), prepare(commands), prepare(after)]
      return async () => {
        await setUp()
        const elapsedMs = await timeMs(work)
        await tidy()
        return (commands.length * 1000) / elapsedMs
      }
    })
    const round = async (): Promise<Rates> => ({ node: await nodeRound!(), mock: await mockRound!() })
    // The fastest round is the one that is warm, and that no other process interrupted.
    const rounds = await repeat(ROUNDS, round)
    return {
      node: Math.max(...rounds.map(({ node }) => node)),
      mock: Math.max(...rounds.map(({ mock }) => mock)),
    }
  }

  /** Fails if a reply differs. */
  private async sendToBoth(commands: readonly Command[]): Promise<void> {
    const expected: unknown[] = []
    await this.mock.prepare(commands, (reply) => expected.push(reply))()
    for (const [index, command] of commands.entries()) {
      const [ours, theirs] = [this.node.send(command), expected[index]].map((each) =>
        essence(command[0]!, each),
      )
      if (ours !== theirs) deepStrictEqual({ command, reply: ours }, { command, reply: theirs })
    }
  }
}

export function duelRow(name: string, { node, mock }: Rates, atLeast: number): Row {
  const detail = `${figure(node)} against ${figure(mock)} commands/s`
  return { name, value: node / mock, target: { atLeast }, detail }
}
