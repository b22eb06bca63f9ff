import type { CloseReason, ExitCause, Fault } from '../faults/fault.ts'
import type { Bytes } from '../resp/bytes.ts'
import type { ModelLimit } from '../resp/limits.ts'
import type { Command, Reply } from '../resp/reply.ts'
import { factType } from '../trace/fact.ts'
import type { Recorder } from '../trace/recorder.ts'

/** One connection from a client to a server. It may be written to before it is established. */
export interface Wire {
  /** With a `kind`, the world records the command and its reply in the trace. */
  send(command: Command, kind: 'command' | 'lookup' | undefined): void
  /** After this, the listener hears nothing more. */
  close(): void
}

/** Never called from within `connect` or `send`. */
export interface WireListener {
  onReply(reply: Reply): void
  onClose(): void
}

/** A connection for a client that speaks RESP itself. The bytes may be cut anywhere. */
export interface ByteWire {
  write(bytes: Bytes): void
  /** The client will send no more. The server answers what it has been sent, and then hangs up. */
  end(): void
  /** The client will read no more either. What it has sent still arrives. */
  destroy(): void
}

export interface ByteListener {
  /** The server's kernel has accepted the connection. */
  onOpen?(): void
  onBytes(bytes: Bytes): void
  /** The connection is over, and nothing more is heard. Not called for `destroy`. */
  onClose(reason: CloseReason): void
  /** Hears each command before it leaves. It says as what the trace keeps it, if at all. */
  onCommand?(command: Command): 'command' | 'lookup' | undefined
}

/** All that programs need of the place they run in. The model and real processes each provide one. */
export interface World {
  readonly recorder: Recorder
  /** The wall clock at time 0. */
  readonly startUnixMs: number
  /** A run is refused once a client has more unfinished tasks than this. */
  readonly mostTasks?: number
  /** Whole microseconds. Negative until the stage starts. */
  nowUs(): number
  /** Timers that are due together run in the order they were set, and never from within this call. */
  after(delayUs: number, run: () => void): void
  /** Call at time 0. Runs when the plan's faults of this time are due, which a real run may tie to what its clients do. */
  atFaultTime(atMs: number, run: () => void): void
  /** Until the event loop next turns, a process is loading its modules, which takes none of the run's time. */
  beginLoading?(): void
  connect(client: string, server: string, listener: WireListener): Wire
  dial(client: string, server: string, listener: ByteListener): ByteWire
  /** The server behind an address that Redis gave out. */
  serverAt(ip: string, port: string): string
  /** The address by which servers know this one, as MIGRATE and REPLICAOF take it. */
  addressOf(server: string): [ip: string, port: string]
  inject(fault: Fault): void
  /** Adds a line to a data node's config file, which it reads at its next start. */
  configure(node: string, name: string, value: string): void
  /** Tells of each server that ends of its own accord. */
  watchExits(onExit: (server: string, cause: ExitCause) => void): void
  /** Tells when a server passes a limit of the model. If nobody listens, that is an error of the whole run. */
  watchLimits?(onLimit: (limit: ModelLimit) => void): void
  /**
   * Calls back, never from within this call, once each running server has dealt with all that clients have sent, and
   * all that it sent them has arrived. A server that is starting is waited for. What a partition holds is not, nor what
   * lags by more than a client's patience.
   */
  whenQuiet(run: () => void): void
}

/** How long a real node had been up at time 0. A model that follows the run puts its timers in step with that. */
export const UPTIME = factType<{ ms: number }>('uptime')

/** The mantissas of a real server's `long double` that the model can follow: Apple's arm64, x86-64, and Linux's arm64. */
export const LONG_DOUBLE_BITS = [53, 64, 113] as const
export type LongDoubleBits = (typeof LONG_DOUBLE_BITS)[number]
