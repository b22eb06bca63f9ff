import { namesIn } from '../faults/fault-state.ts'
import type { Fault } from '../faults/fault.ts'
import { clientsOf, type Plan } from '../scenario/plan.ts'

/** Something that a client does or hears, in terms that the model's run and a real one share. */
export type Step = { readonly client: string } & (
  | { readonly kind: 'open' | 'push'; readonly server: string }
  | { readonly kind: 'send' | 'reply'; readonly server: string; readonly command: string }
  | { readonly kind: 'note' | 'hold'; readonly name: string }
)

/** The same step has the same id in both worlds. */
export type StepId = string

/** The clients whose steps a fault must fall between. One that strikes a server concerns them all. */
export function clientsConcerned(fault: Fault, plan: Plan): string[] {
  const clients = clientsOf(plan)
  const named = namesIn(fault)
  const struck = clients.filter((client) => named.includes(client))
  return struck.length === 0 || (fault.kind === 'partition' && struck.length < named.length)
    ? clients
    : struck
}

/** Numbers like steps, afresh after each fault, since two runs retry a different number of times while they recover. */
export class StepCounter {
  /** Which server a failover chooses is chance, so there only its kind counts. */
  private readonly failsOver: boolean
  private readonly rounds = new Map<string, number>()
  private readonly counts = new Map<string, number>()

  constructor({ topology }: Plan) {
    this.failsOver = Boolean(topology.sentinels ?? topology.cluster)
  }

  startRound(clients: readonly string[]): void {
    for (const client of clients) this.rounds.set(client, (this.rounds.get(client) ?? 0) + 1)
  }

  count(step: Step): { id: StepId; nth: number } {
    const { client, kind } = step
    const where = 'name' in step ? step.name : this.failsOver ? step.server.replace(/\d+$/, '') : step.server
    const like = [
      client,
      this.rounds.get(client) ?? 0,
      kind,
      where,
      'command' in step ? step.command : '',
    ].join()
    const nth = (this.counts.get(like) ?? 0) + 1
    this.counts.set(like, nth)
    return { id: `${like},${nth}`, nth }
  }
}
