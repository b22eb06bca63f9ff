import type { Bytes } from '../resp/bytes.ts'
import { isArray, isError, type Command, type Reply } from '../resp/reply.ts'
import { withModelAddresses, type Names } from './addresses.ts'
import { RULES } from './rules/index.ts'
import { isSame } from './rules/rule.ts'
import { Transactions } from './transactions.ts'

/** Judges one run's replies, in order, against real Redis's. Only a command's named rule relaxes anything. */
export class ReplyMatcher {
  private readonly transactions = new Transactions()
  private readonly aliases = new Map<Bytes, Bytes>()
  private readonly names: Names
  private readonly hasHeartbeats: boolean

  constructor(names: Names = new Map()) {
    this.names = names
    this.hasHeartbeats = new Set(names.values()).size > 1
  }

  matches(client: string, command: Command, model: Reply, real: Reply, slackMs: number): boolean {
    const ran = this.transactions.follow(client, command, real)
    if (!ran || !isArray(model) || !isArray(real)) return this.matchesOne(command, model, real, slackMs)
    if (model.length !== real.length) return false
    return model.every((reply, index) => this.matchesOne(ran[index] ?? command, reply, real[index]!, slackMs))
  }

  private matchesOne(command: Command, model: Reply, raw: Reply, slackMs: number): boolean {
    const { aliases, hasHeartbeats } = this
    const real = withModelAddresses(command, raw, this.names)
    if (isSame(model, real, aliases)) return true
    if (isError(model) || isError(real)) return false
    const name = command[0]?.toLowerCase() ?? ''
    const rule = RULES.get(`${name}|${command[1]?.toLowerCase()}`) ?? RULES.get(name)
    return rule?.matches(model, real, { command, slackMs, aliases, hasHeartbeats }) ?? false
  }
}
