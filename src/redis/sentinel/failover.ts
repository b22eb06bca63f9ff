import { gistOfWords } from '../../trace/gist.ts'
import { INFO_PERIOD_MS, LONGEST_ELECTION_MS, PING_PERIOD_MS } from './config.ts'
import { noteAttempt, winsElection } from './election.ts'
import { hastenHellos } from './hello.ts'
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

/** Stands for election if the master is ODOWN and no recent attempt is known (`sentinelStartFailoverIfNeeded`). */
export function startFailoverIfDue(watch: Watch): boolean {
  if (!watch.isObjectivelyDown || watch.failover) return false
  if (watch.nowMs - watch.attemptAtMs < 2 * watch.config.failoverTimeoutMs) return false
  startFailover(watch, false)
  return true
}

export function startFailover(watch: Watch, isForced: boolean): void {
  watch.failover = { epoch: ++watch.epoch, isForced, stage: { name: 'election' }, stageSinceMs: watch.nowMs }
  noteAttempt(watch)
  watch.publish('+new-epoch', `${watch.epoch}`, watch.master.name)
  watch.announce('+try-failover', watch.master)
}

/** Moves a failover on by at most one stage (`sentinelFailoverStateMachine`). */
export function advanceFailover(watch: Watch): void {
  if (!watch.failover) return
  const { epoch, stage, stageSinceMs } = watch.failover
  const isOverdue = watch.nowMs - stageSinceMs > watch.config.failoverTimeoutMs
  if (stage.name === 'election') awaitVotes(watch, epoch)
  else if (stage.name === 'choice') choose(watch)
  else if (stage.name === 'order' && stage.chosen.isConnected) orderPromotion(watch, stage.chosen)
  else if (stage.name === 'repointing') {
    repointReplicas(watch, stage.chosen)
    if (!stage.chosen.isDown) endIfDone(watch, stage.chosen, isOverdue)
  } else if (isOverdue) abort(watch, '-failover-abort-slave-timeout')
}

function abort(watch: Watch, event: string): void {
  watch.failover = undefined
  watch.announce(event, watch.master)
}

function awaitVotes(watch: Watch, epoch: number): void {
  if (winsElection(watch, epoch) || watch.failover!.isForced) {
    watch.enterStage({ name: 'choice' })
    watch.announce('+elected-leader', watch.master)
    watch.announce('+failover-state-select-slave', watch.master)
  } else if (
    watch.nowMs - watch.attemptAtMs >
    Math.min(LONGEST_ELECTION_MS, watch.config.failoverTimeoutMs)
  ) {
    abort(watch, '-failover-abort-not-elected')
  }
}

function choose(watch: Watch): void {
  const chosen = chooseReplica(watch)
  if (!chosen) return abort(watch, '-failover-abort-no-good-slave')
  watch.enterStage({ name: 'order', chosen })
  watch.announce('+selected-slave', chosen)
  watch.announce('+failover-state-send-slaveof-noone', chosen)
}

function orderPromotion(watch: Watch, chosen: DataNode): void {
  sendReplicaOf(watch, chosen, undefined)
  watch.enterStage({ name: 'promotion', chosen })
  watch.announce('+failover-state-wait-promotion', chosen)
}

/** The chosen replica's INFO says that it is a master: only this, not a reply to SLAVEOF, counts as proof. */
export function noticePromotion(watch: Watch, chosen: DataNode): void {
  watch.configEpoch = watch.failover!.epoch
  watch.enterStage({ name: 'repointing', chosen })
  watch.save()
  watch.announce('+promoted-slave', chosen)
  watch.announce('+failover-state-reconf-slaves', watch.master)
  hastenHellos(watch)
}

function repointReplicas(watch: Watch, chosen: DataNode): void {
  let busy = watch.replicas.filter(
    ({ repointing }) => repointing === 'sent' || repointing === 'syncing',
  ).length
  for (const replica of watch.replicas) {
    if (busy >= (watch.config.parallelSyncs ?? 1)) return
    if (replica === chosen || replica.repointing || !replica.isConnected) continue
    repoint(watch, replica, chosen, '+slave-reconf-sent')
    busy++
  }
}

function repoint(watch: Watch, replica: DataNode, chosen: DataNode, event: string): void {
  sendReplicaOf(watch, replica, chosen)
  replica.repointing = 'sent'
  watch.announce(event, replica)
}

/** Follows a repointed replica's progress through its INFO. */
export function noticeRepointing(watch: Watch, replica: DataNode): void {
  if (replica.repointing === 'sent' && replica.follows === watch.announcedMaster) {
    replica.repointing = 'syncing'
    watch.announce('+slave-reconf-inprog', replica)
  }
  if (replica.repointing === 'syncing' && replica.isLinkUp) {
    replica.repointing = 'done'
    watch.announce('+slave-reconf-done', replica)
  }
}

function endIfDone(watch: Watch, chosen: DataNode, isOverdue: boolean): void {
  const left = watch.replicas.filter((replica) => replica !== chosen && replica.repointing !== 'done')
  if (!isOverdue && left.some((replica) => !replica.isDown)) return
  if (isOverdue) watch.announce('+failover-end-for-timeout', watch.master)
  watch.enterStage({ name: 'over', chosen })
  watch.announce('+failover-end', watch.master)
  if (!isOverdue) return
  for (const replica of left) {
    if (replica.repointing !== 'sent' && replica.isConnected)
      repoint(watch, replica, chosen, '+slave-reconf-sent-be')
  }
}

/** Gives a node a master, or none, for good, and drops its clients so that they ask again (`sentinelSendSlaveOf`). */
export function sendReplicaOf(watch: Watch, node: DataNode, master: DataNode | undefined): void {
  const commands = node.commands!
  const order = master ? ['SLAVEOF', ...watch.wordsOf(master)] : ['SLAVEOF', 'NO', 'ONE']
  commands.sendUntraced(['MULTI'])
  commands.sendUntraced(order)
  commands.sendUntraced(['CONFIG', 'REWRITE'])
  commands.sendUntraced(['CLIENT', 'KILL', 'TYPE', 'normal'])
  commands.sendUntraced(['CLIENT', 'KILL', 'TYPE', 'pubsub'])
  // The trace shows the order on the message that makes it take effect.
  commands.send(['EXEC'], 'control', gistOfWords(order.join(' ')))
}
