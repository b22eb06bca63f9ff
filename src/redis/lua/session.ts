import { inProtocol, type Protocol } from '../../resp/protocol.ts'
import { isError, type Command, type ErrorReply, type Reply } from '../../resp/reply.ts'
import { Call } from '../call.ts'
import { routeInScript } from '../cluster/routing.ts'
import { hasArity, type CommandFlag, type TableEntry } from '../commands/spec.ts'
import { err, isNotModelled, OUT_OF_MEMORY, READ_ONLY, wrongArity } from '../errors.ts'
import { longDoubleBits } from '../numbers/long-double.ts'
import type { ScriptHost } from './load.ts'

const NO_COMMAND = err('Please specify at least one argument for this redis lib call')
const UNKNOWN_COMMAND = err('Unknown Redis command called from script')
const WRONG_ARITY = err('Wrong number of args calling Redis command from script')
const NOT_FROM_SCRIPT = err('This Redis command is not allowed from script')
const STALE = err('Can not execute the command on a stale replica')
const NO_WRITES = err('Write commands are not allowed from read-only scripts.')

const STEPS_PER_US = 250
/** Redis looks at the clock only after this many Lua instructions, so a few slow commands never make it busy. */
const STEPS_PER_CHECK = 100_000
const STEPS_PER_CALL = 10
/**
 * A script that asks for the time this often in a row is waiting for it to pass. Each further turn of its loop then
 * stands for many, and takes a small share of the time so far.
 */
const POLLS_OF_A_WAIT = 1000
const WAIT_SHARE = 0.005
const MOST_POLL_US = 5000

export type FindCommand = (args: Command) => TableEntry | ErrorReply

export interface Permissions {
  readonly isReadOnly: boolean
  readonly allowsOom: boolean
  readonly allowsCrossSlot: boolean
}

/** The table's error for a name that it lacks, or for a container with no subcommand. */
function reword(error: ErrorReply, [name]: Command): ErrorReply {
  if (isNotModelled(error)) return error
  return error.error === wrongArity(name!.toLowerCase()).error ? WRONG_ARITY : UNKNOWN_COMMAND
}

class UnreplicatedCall extends Call {
  override attempt(handler: (call: Call) => Reply | undefined): Reply | undefined {
    return super.attempt((call) => {
      try {
        return handler(call)
      } finally {
        this.propagateAs()
      }
    })
  }
}

/** One run of a script, as its node sees it: `scriptCall`, which has its own checks and its own words for them. */
export class ScriptSession implements ScriptHost {
  readonly isArm: boolean
  protocol: Protocol = 2
  readonly startUs: number
  /** When `busy-reply-threshold` is up. */
  readonly thresholdAtUs: number
  hasWritten = false
  private readonly caller: Call
  private readonly findCommand: FindCommand
  private readonly permissions: Permissions
  private replicates = true
  private steps = 0
  private polls = 0
  private readonly waitedBefore = new Set<CommandFlag>()

  constructor(caller: Call, findCommand: FindCommand, permissions: Permissions) {
    this.caller = caller
    this.findCommand = findCommand
    this.permissions = permissions
    this.isArm = longDoubleBits(caller.node) !== 64
    const thresholdMs = caller.node.config['busy-reply-threshold']
    this.startUs = this.nowUs()
    this.thresholdAtUs = thresholdMs > 0 ? this.startUs + thresholdMs * 1000 : Infinity
  }

  /** From when the node answers BUSY, by what the script has done so far. */
  get busyAtUs(): number {
    return this.steps >= STEPS_PER_CHECK ? this.thresholdAtUs : Infinity
  }

  /** Once the node is busy, SCRIPT KILL may come before the first write or the first message. */
  mustWaitBefore(args: Command): boolean {
    if (this.hasWritten || this.nowUs() <= this.busyAtUs || args.length === 0) return false
    const spec = this.findCommand(args)
    const flag = isError(spec)
      ? undefined
      : spec.flags.find((each) => each === 'write' || each === 'may-replicate')
    if (!flag || this.waitedBefore.has(flag) || this.caller.node.host.isFrozen) return false
    this.waitedBefore.add(flag)
    return true
  }

  compute(steps: number): void {
    this.steps += steps
    this.caller.spend(steps / STEPS_PER_US)
  }

  call(args: Command): Reply {
    if (args.length === 0) return NO_COMMAND
    const { node, client } = this.caller
    const spec = this.findCommand(args)
    if (isError(spec)) return this.refuse(undefined, reword(spec, args))
    const refusal =
      this.findRefusal(spec, args) ??
      (node.cluster && routeInScript(node.cluster, client, spec, args, this.permissions.allowsCrossSlot))
    if (refusal) return this.refuse(spec, refusal)
    this.steps += STEPS_PER_CALL
    this.polls = spec.name === 'time' ? this.polls + 1 : 0
    this.hasWritten ||= spec.flags.includes('write')
    const call = new (this.replicates ? Call : UnreplicatedCall)(node, client, spec, args, 'script')
    const reply = call.run() ?? null
    if (client.tracker && spec.isReadOnly) node.tracking.remember(this.caller)
    return inProtocol(reply, this.protocol)
  }

  skipAhead(): void {
    if (this.polls <= POLLS_OF_A_WAIT) return
    this.compute(Math.min(MOST_POLL_US, (this.nowUs() - this.startUs) * WAIT_SHARE) * STEPS_PER_US)
  }

  knows(args: Command): boolean {
    const spec = this.findCommand(args)
    return !isError(spec) || reword(spec, args) !== UNKNOWN_COMMAND
  }

  setReplicates(replicates: boolean): void {
    this.replicates = replicates
  }

  nowUs(): number {
    return this.caller.node.host.freeAtUs
  }

  private findRefusal(spec: TableEntry, args: Command): ErrorReply | undefined {
    const { node, client } = this.caller
    const { isReadOnly, allowsOom } = this.permissions
    const isWrite = spec.flags.includes('write')
    if (!hasArity(spec, args)) return WRONG_ARITY
    if (spec.flags.includes('noscript')) return NOT_FROM_SCRIPT
    if (node.replication.withholdsStaleData && !spec.flags.includes('stale')) return STALE
    if (isReadOnly && (isWrite || spec.flags.includes('may-replicate'))) return NO_WRITES
    // A script is atomic: once it has written, it must be allowed to finish.
    if (this.hasWritten) return undefined
    const byRole = isWrite ? node.replication.refuseWrite(client) : undefined
    const misconf = isWrite && byRole !== READ_ONLY && node.persistence.health.refusal?.command
    const noWrites = misconf || byRole
    if (noWrites) return noWrites
    if (!spec.flags.includes('denyoom')) return undefined
    // In a stopped run, no room is made until a script turns out to need it.
    if (node.host.isFrozen) node.eviction.makeRoom()
    return node.eviction.isOutOfMemory && !allowsOom ? OUT_OF_MEMORY : undefined
  }

  private refuse(spec: TableEntry | undefined, refusal: ErrorReply): ErrorReply {
    this.caller.node.stats.countRefusal(spec, refusal, 'script')
    return refusal
  }
}
