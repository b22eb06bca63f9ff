import { INFO_PERIOD_MS, PING_PERIOD_MS } from './config.ts'
import type { DataNode } from './instance.ts'
import type { Watch } from './watch.ts'

const RECENT_MS = 5 * PING_PERIOD_MS

/** The best replica to promote, if any is fit (`sentinelSelectSlave`). */
export function chooseReplica(watch: Watch): DataNode | undefined {
  const { master, nowMs } = watch
  const infoLifeMs = master.isDown ? RECENT_MS : 3 * INFO_PERIOD_MS
  const longestUnlinkedMs = 10 * watch.config.downAfterMs + (master.isDown ? nowMs - master.wentDownAtMs : 0)
  const isFit = (replica: DataNode): boolean =>
    !replica.isDown &&
    replica.isConnected &&
    replica.priority !== 0 &&
    nowMs - replica.repliedWellAtMs <= RECENT_MS &&
    nowMs - replica.infoAtMs <= infoLifeMs &&
    replica.linkDownForMs <= longestUnlinkedMs
  return watch.replicas.filter(isFit).sort(bestFirst)[0]
}

// A fit replica has answered INFO, so its run id is known.
function bestFirst(one: DataNode, other: DataNode): number {
  return one.priority - other.priority || other.offset - one.offset || (one.runId! < other.runId! ? -1 : 1)
}
