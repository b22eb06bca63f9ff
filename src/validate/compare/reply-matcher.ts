import type { Bytes } from '../../resp/bytes.ts'
import { inProtocol } from '../../resp/protocol.ts'
import { isArray, isError, type Command, type Reply } from '../../resp/reply.ts'
import { withModelAddresses, type Names } from './addresses.ts'
import type { Probed } from './probes.ts'
import { ruleOf } from '../rules/index.ts'
import { hasSameTypes, isSame } from '../rules/rule.ts'
import { Transactions } from './transactions.ts'

/** A full disk is staged as a limit on the size of files, for which the system has other words. */
function withModelDiskError(real: Reply): Reply {
  return isError(real) ? { error: real.error.replace(': File too large', ': No space left on device') } : real
}

/** A killed script's error, less the line that happened to be running. */
function wasKilled(reply: Reply): string | undefined {
  return isError(reply) ? /^(ERR Script killed by user .*:)\d+\.$/.exec(reply.error)?.[1] : undefined
}

/** Judges one run's replies, in order, against real Redis's. Only a command's named rule relaxes anything. */
export class ReplyMatcher {
  private readonly transactions = new Transactions()
  private readonly aliases = new Map<Bytes, Bytes>()
  private readonly owed = new Map<string, ReadonlySet<string>>()
  private readonly names: Names
  private readonly probed: Probed
  private readonly hasHeartbeats: boolean

  constructor(names: Names = new Map(), probed: Probed = new Map()) {
    this.names = names
    this.probed = probed
    this.hasHeartbeats = new Set(names.values()).size > 1
  }

  /** `command` is the very one that the model was sent. */
  matches(client: string, command: Command, model: Reply, real: Reply, slackMs: number): boolean {
    const ran = this.transactions.follow(client, command, real)
    if (!ran || !isArray(model) || !isArray(real)) return this.matchesOne(command, model, real, slackMs)
    if (model.length !== real.length) return false
    return model.every((reply, index) => this.matchesOne(ran[index] ?? command, reply, real[index]!, slackMs))
  }

  private matchesOne(command: Command, model: Reply, raw: Reply, slackMs: number): boolean {
    const { aliases, owed, hasHeartbeats } = this
    const real = withModelDiskError(withModelAddresses(command, raw, this.names))
    if (wasKilled(model)) return wasKilled(model) === wasKilled(real)
    const isEqual = isSame(model, real, aliases)
    const probed = this.probed.get(command)
    // A scan's rule must see every page.
    if ((isEqual && !probed) || isError(model) || isError(real)) return isEqual
    const context = { command, slackMs, aliases, owed, hasHeartbeats, probed: probed ?? [] }
    const [ours, theirs] = [inProtocol(model, 2), inProtocol(real, 2)]
    const isAllowed = ruleOf(command)?.matches(ours, theirs, context) ?? false
    return isEqual || (isAllowed && ((ours === model && theirs === real) || hasSameTypes(model, real)))
  }
}
