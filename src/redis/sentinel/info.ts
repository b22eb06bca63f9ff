import { parseInfo } from '../../resp/info.ts'
import { HELLO_PERIOD_MS, INFO_PERIOD_MS } from './config.ts'
import { noticePromotion, noticeRepointing, sendReplicaOf } from './failover.ts'
import type { DataNode } from './instance.ts'
import type { Watch } from './watch.ts'

/** Long enough for hellos to bring word, if an unexpected master was in fact promoted by another Sentinel. */
const DEMOTION_WAIT_MS = 4 * HELLO_PERIOD_MS
const RUN_ID = /\nrun_id:(.*)/
const REPLICATION_SECTION = /# Replication\r\n(?:.+\r\n)*/

type Fields = ReadonlyMap<string, string>

/** Takes in a node's INFO, and acts on it unless in TILT (`sentinelRefreshInstanceInfo`). */
export function readInfo(watch: Watch, node: DataNode, info: string): void {
  // Parsing the rest of the report would be most of an idle Sentinel's work.
  const fields = parseInfo(REPLICATION_SECTION.exec(info)?.[0] ?? '')
  const runId = RUN_ID.exec(info)?.[1]
  if (node.runId !== undefined && node.runId !== runId) watch.announce('+reboot', node)
  node.runId = runId
  node.infoAtMs = watch.nowMs
  if (node === watch.master) discoverReplicas(watch, fields)
  readReplication(watch, node, fields)
  if (watch.tiltedAtMs !== undefined || node === watch.master) return

  const stage = watch.failover?.stage
  if (node.role === 'slave') {
    if (node.follows !== watch.master.name)
      correct(watch, node, node.followsSinceMs, watch.config.failoverTimeoutMs, '+fix-slave-config')
    noticeRepointing(watch, node)
  } else if (stage && 'chosen' in stage && stage.chosen === node) {
    if (stage.name === 'promotion') noticePromotion(watch, node)
  } else {
    correct(watch, node, node.roleSinceMs, DEMOTION_WAIT_MS, '+convert-to-slave')
  }
}

function discoverReplicas(watch: Watch, fields: Fields): void {
  for (let index = 0; fields.has(`slave${index}`); index++) {
    const name = /ip=([^,]*)/.exec(fields.get(`slave${index}`)!)![1]!
    if (!watch.host.network.has(name) || watch.replicas.some((replica) => replica.name === name)) continue
    watch.addReplica(name)
    watch.save()
  }
}

function readReplication(watch: Watch, node: DataNode, fields: Fields): void {
  const role = fields.get('role') === 'master' ? 'master' : 'slave'
  node.linkDownForMs = Number(fields.get('master_link_down_since_seconds') ?? 0) * 1000
  if (role === 'slave') {
    const follows = fields.get('master_host')
    if (follows !== node.follows || node.role !== role) node.followsSinceMs = watch.nowMs
    node.follows = follows
    node.isLinkUp = fields.get('master_link_status') === 'up'
    node.priority = Number(fields.get('slave_priority') ?? node.priority)
    node.offset = Number(fields.get('slave_repl_offset') ?? node.offset)
  }
  if (role === node.role) return
  node.role = role
  node.roleSinceMs = watch.nowMs
  const isExpected = (role === 'master') === (node === watch.master)
  watch.announce(isExpected ? '+role-change' : '-role-change', node, ` new reported role is ${role}`)
}

/** Points a stray node at the master, once it has been stray and up for `waitMs`, and if the master is sound. */
function correct(watch: Watch, node: DataNode, straySinceMs: number, waitMs: number, event: string): void {
  const { master, nowMs } = watch
  const isMasterSound =
    master.role === 'master' && !master.isDown && nowMs - master.infoAtMs < 2 * INFO_PERIOD_MS
  if (!isMasterSound || nowMs - Math.max(straySinceMs, node.wentDownAtMs) <= waitMs) return
  sendReplicaOf(node, master)
  watch.announce(event, node)
}
