import { isArray, isError, isStatus, type Reply } from '../../resp/reply.ts'
import { HELLO_CHANNEL, HELLO_PERIOD_MS, INFO_PERIOD_MS, PING_PERIOD_MS } from './config.ts'
import { Connection } from './connection.ts'
import { hearHello, sendHello } from './hello.ts'
import { readInfo } from './info.ts'
import { DataNode, type Instance } from './instance.ts'
import type { Watch } from './watch.ts'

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

function dial(watch: Watch, instance: Instance, use: string, onPush?: (reply: Reply) => void): Connection {
  const connection = new Connection(watch.host, instance.name, onPush)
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
  instance.commands!.send(['PING'], 'heartbeat', 'PING', (reply) => {
    instance.repliedAtMs = watch.nowMs
    if (!SIGN_OF_LIFE.test(isStatus(reply) ? reply.status : isError(reply) ? reply.error : '')) return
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
    commands.send(['INFO'], 'heartbeat', 'INFO', (info) => {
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
  watch.announce(isDown ? '+sdown' : '-sdown', instance)
}

function dropSilentConnections(instance: Instance, nowMs: number, downAfterMs: number): void {
  const stalledForMs = nowMs - Math.max(instance.awaitedSinceMs ?? nowMs, instance.repliedAtMs)
  if (stalledForMs > downAfterMs / 2) closeIfOld(instance.commands, nowMs)
  if (instance instanceof DataNode && nowMs - instance.subscriptionHeardAtMs > 3 * HELLO_PERIOD_MS)
    closeIfOld(instance.subscription, nowMs)
}

function closeIfOld(connection: Connection | undefined, nowMs: number): void {
  if (connection && nowMs - connection.openedAtMs > CONNECTION_GRACE_MS) connection.close()
}
