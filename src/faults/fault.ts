/** What can befall a server, a client, or the network between them. */
export type Fault =
  /** The process dies. Its memory, and what its links have not yet delivered, are lost. Connections reset. */
  | {
      readonly kind: 'crash'
      readonly target: string
      /** Only in a trace: nobody killed the process, and it ended at a client's SHUTDOWN. */
      readonly isShutdown?: true
      /** With `isShutdown`: no client asked for it. The server gave up on a disk that it could not write. */
      readonly isForFullDisk?: true
    }
  /** The machine dies: a crash that also loses what was written to its disk and not yet synced. */
  | { readonly kind: 'power-cut'; readonly target: string }
  /** A crashed process starts again, a server with what it had persisted, a client from the top of its program. */
  | { readonly kind: 'restart'; readonly target: string }
  /** The process does nothing, and its input queues up, until `resume`. Nothing is lost. */
  | { readonly kind: 'pause'; readonly target: string }
  | { readonly kind: 'resume'; readonly target: string }
  /** Links between these and all other servers stall in silence until `heal`. A client not among them reaches both sides. */
  | { readonly kind: 'partition'; readonly nodes: readonly string[] }
  /** What `from` sends to `to` takes this much longer, until `heal`. */
  | { readonly kind: 'lag'; readonly from: string; readonly to: string; readonly delayMs: number }
  /** Every connection of this client is reset at both ends. What is on its way is lost. */
  | { readonly kind: 'reset'; readonly target: string }
  /** The machine's wall clock steps to this far from the true time, and stays there through a restart. */
  | { readonly kind: 'skew'; readonly target: string; readonly offsetMs: number }
  /** This data node's writes to disk fail, until `heal`. */
  | { readonly kind: 'disk-full'; readonly target: string }
  | { readonly kind: 'heal' }

export type TimedFault = Fault & { readonly atMs: number }

export function byTime(one: TimedFault, other: TimedFault): number {
  return one.atMs - other.atMs
}

/** When the last of these faults is in. A lag that has ended still holds what was sent under it. */
export function allInAtMs(faults: readonly TimedFault[]): number {
  const timesMs = faults.toSorted(byTime).map((fault, index, inOrder) => {
    if (fault.kind !== 'lag') return fault.atMs
    const ends = (later: Fault): boolean =>
      later.kind === 'heal' || (later.kind === 'lag' && later.from === fault.from && later.to === fault.to)
    const end = inOrder.slice(index + 1).find(ends)
    return end ? end.atMs + fault.delayMs : fault.atMs
  })
  return Math.max(0, ...timesMs)
}

/** A lag's delay, or a clock's offset. */
export function amountMsOf(fault: Fault): number | undefined {
  return fault.kind === 'lag' ? fault.delayMs : fault.kind === 'skew' ? fault.offsetMs : undefined
}

/** Why a server ends of its own accord. */
export type ExitCause = 'shutdown' | 'disk-full'

/**
 * Why a connection ends. `closed` is an orderly end, `reset` a dead peer, `refused` a peer that was not there when
 * dialled. `dropped` is a peer that hung up with more to send.
 */
export type CloseReason = 'closed' | 'dropped' | 'reset' | 'refused'
