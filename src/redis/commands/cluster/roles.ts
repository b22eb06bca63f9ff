import { OK, type Reply } from '../../../resp/reply.ts'
import { keyword } from '../../arguments.ts'
import type { Call } from '../../call.ts'
import type { Cluster } from '../../cluster/cluster.ts'
import { err, subcommandSyntax, SYNTAX } from '../../errors.ts'
import { memberWithId } from './arguments.ts'

export function replicate(cluster: Cluster, call: Call): Reply {
  const { myself } = cluster.view
  const master = memberWithId(cluster, call.arg(2))
  if (master === myself) return err("Can't replicate myself")
  if (master.master) return err('I can only replicate a master, not a replica.')
  if (!myself.master && (myself.hasSlots || call.db.items.size > 0))
    return err('To set a master the node must be empty and without assigned slots.')
  cluster.ownership.follow(master)
  return OK
}

export function failover({ handover, ownership, view }: Cluster, { args }: Call): Reply {
  if (args.length > 3) return subcommandSyntax(args)
  const option = args[2] === undefined ? undefined : keyword(args[2])
  if (option !== undefined && option !== 'force' && option !== 'takeover') return SYNTAX
  const { master } = view.myself
  if (!master) return err('You should send CLUSTER FAILOVER to a replica')
  if (!option && (master.health === 'fail' || !master.link))
    return err('Master is down or failed, please use CLUSTER FAILOVER FORCE')
  if (option === 'takeover') {
    ownership.bumpEpoch()
    ownership.replaceMaster()
  } else handover.start(master, option === 'force')
  return OK
}

export function bumpEpoch({ ownership, view }: Cluster): Reply {
  const outcome = ownership.bumpEpoch() ? 'BUMPED' : 'STILL'
  return { status: `${outcome} ${view.myself.configEpoch}` }
}
