import { parseInfo } from '../../resp/info.ts'
import { isArray, isError, isStatus, type Reply } from '../../resp/reply.ts'
import { gistOfWords } from '../../trace/gist.ts'
import { formatAddress, serverAt } from '../addresses.ts'
import { HELLO_CHANNEL } from '../pubsub.ts'
import { HELLO_PERIOD_MS, INFO_PERIOD_MS, PING_PERIOD_MS } from './config.ts'
import { InstanceLink, DataNode, type Instance } from './instance.ts'
import { noticePromotion, noticeRepointing, sendReplicaOf } from './failover.ts'
import { hearHello, sendHello } from './hello.ts'
import type { Watch } from './watch.ts'

/** Long enough for hellos to bring word, if an unexpected master was in fact promoted by another Sentinel. */
const DEMOTION_WAIT_MS = 4 * HELLO_PERIOD_MS
const RUN_ID = /\nrun_id:(.*)/
const REPLICATION_SECTION = /# Replication\r\n(?:.+\r\n)*/

type Fields = ReadonlyMap<string, string>

/** Takes in a node's INFO, and acts on it unless in TILT (`sentinelRefreshInstanceInfo`). */
function readInfo(watch: Watch, node: DataNode, info: string): void {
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
    const [, host, port] = /ip=([^,]*),port=([^,]*)/.exec(fields.get(`slave${index}`)!)!
    const name = serverAt(watch.host.network, { host: host!, port: Number(port) })
    if (name === undefined || watch.replicas.some((replica) => replica.name === name)) continue
    watch.addReplica(name)
    watch.save()
  }
}

function readReplication(watch: Watch, node: DataNode, fields: Fields): void {
  const role = fields.get('role') === 'master' ? 'master' : 'slave'
  node.linkDownForMs = Number(fields.get('master_link_down_since_seconds') ?? 0) * 1000
  if (role === 'slave') {
    node.masterAddress = { host: fields.get('master_host')!, port: Number(fields.get('master_port')) }
    const follows = serverAt(watch.host.network, node.masterAddress) ?? formatAddress(node.masterAddress)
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
  sendReplicaOf(watch, node, master)
  watch.announce(event, node)
}

const URGENT_INFO_PERIOD_MS = 1000
const MOST_UNANSWERED = 100
/** A connection is not given up for its silence until it is this old. */
const CONNECTION_GRACE_MS = 15_000
const SIGN_OF_LIFE = /^(PONG|LOADING|MASTERDOWN)/

/** Dials what is missing, at most once a second (`sentinelReconnectInstance`). */
export function reconnect(watch: Watch, instance: Instance): void {
  if (instance.isConnected || watch.nowMs - instance.dialledAtMs < PING_PERIOD_MS) return
  instance.dialledAtMs = watch.nowMs
  if (!instance.commands?.isOpen) {
    instance.commands = dial(watch, instance, 'cmd')
    ping(watch, instance)
  }
  if (instance instanceof DataNode && !instance.subscription?.isOpen) subscribe(watch, instance)
}

function dial(watch: Watch, instance: Instance, use: string, onPush?: (reply: Reply) => void): InstanceLink {
  const connection = new InstanceLink(watch.host, instance.name, onPush)
  const password = instance instanceof DataNode ? watch.config.authPass : watch.config.requirepass
  if (password) connection.sendUntraced(['AUTH', password])
  connection.sendUntraced(['CLIENT', 'SETNAME', `sentinel-${watch.id.slice(0, 8)}-${use}`])
  return connection
}

function subscribe(watch: Watch, node: DataNode): void {
  const hear = (reply: Reply): void => {
    node.subscriptionHeardAtMs = watch.nowMs
    const hello = isArray(reply) && reply[0] === 'message' ? reply[2] : undefined
    if (typeof hello === 'string' && !hello.includes(watch.id)) hearHello(watch, hello)
  }
  node.subscription = dial(watch, node, 'pubsub', hear)
  node.subscription.sendUntraced(['SUBSCRIBE', HELLO_CHANNEL], hear)
}

function ping(watch: Watch, instance: Instance): void {
  instance.pingedAtMs = watch.nowMs
  instance.awaitedSinceMs ??= watch.nowMs
  instance.commands!.send(['PING'], 'heartbeat', gistOfWords('PING'), (reply) => {
    instance.repliedAtMs = watch.nowMs
    const text = isStatus(reply) ? reply.status : isError(reply) ? reply.error : ''
    if (text.startsWith('BUSY') && instance.isDown && !instance.wasSentScriptKill) {
      instance.wasSentScriptKill = true
      instance.commands?.send(['SCRIPT', 'KILL'], 'control', gistOfWords('SCRIPT KILL'))
    }
    if (!SIGN_OF_LIFE.test(text)) return
    instance.repliedWellAtMs = watch.nowMs
    instance.awaitedSinceMs = undefined
  })
}

/** Sends whichever of INFO, PING and hello are due (`sentinelSendPeriodicCommands`). */
export function probe(watch: Watch, instance: Instance): void {
  const { commands } = instance
  if (!commands || !instance.isConnected || commands.unanswered >= MOST_UNANSWERED) return
  const { nowMs } = watch
  if (instance instanceof DataNode && nowMs - instance.infoAtMs > infoPeriodMs(watch, instance)) {
    commands.send(['INFO'], 'heartbeat', gistOfWords('INFO'), (info) => {
      if (typeof info === 'string') readInfo(watch, instance, info)
    })
  }
  const pingPeriodMs = Math.min(watch.config.downAfterMs, PING_PERIOD_MS)
  if (nowMs - instance.repliedAtMs > pingPeriodMs && nowMs - instance.pingedAtMs > pingPeriodMs / 2)
    ping(watch, instance)
  if (nowMs - instance.helloAtMs > HELLO_PERIOD_MS) sendHello(watch, instance)
}

function infoPeriodMs(watch: Watch, node: DataNode): number {
  const isUrgent = watch.isObjectivelyDown || watch.failover !== undefined || node.linkDownForMs !== 0
  return isUrgent && node !== watch.master ? URGENT_INFO_PERIOD_MS : INFO_PERIOD_MS
}

/** Decides on SDOWN (`sentinelCheckSubjectivelyDown`). */
export function judge(watch: Watch, instance: Instance): void {
  const { nowMs, master } = watch
  const { downAfterMs } = watch.config
  const silentSinceMs = instance.awaitedSinceMs ?? (instance.isConnected ? nowMs : instance.repliedWellAtMs)
  const refusesToLead =
    instance === master &&
    master.role === 'slave' &&
    nowMs - master.roleSinceMs > downAfterMs + 2 * INFO_PERIOD_MS
  const isDown = nowMs - silentSinceMs > downAfterMs || refusesToLead
  dropSilentConnections(instance, nowMs, downAfterMs)
  if (isDown === instance.isDown) return
  instance.isDown = isDown
  if (isDown) instance.wentDownAtMs = nowMs
  else instance.wasSentScriptKill = false
  watch.announce(isDown ? '+sdown' : '-sdown', instance)
}

function dropSilentConnections(instance: Instance, nowMs: number, downAfterMs: number): void {
  const stalledForMs = nowMs - Math.max(instance.awaitedSinceMs ?? nowMs, instance.repliedAtMs)
  if (stalledForMs > downAfterMs / 2) closeIfOld(instance.commands, nowMs)
  if (instance instanceof DataNode && nowMs - instance.subscriptionHeardAtMs > 3 * HELLO_PERIOD_MS)
    closeIfOld(instance.subscription, nowMs)
}

function closeIfOld(connection: InstanceLink | undefined, nowMs: number): void {
  if (connection && nowMs - connection.openedAtMs > CONNECTION_GRACE_MS) connection.close()
}
