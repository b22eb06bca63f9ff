import { mapReply, type Reply } from '../../resp/reply.ts'
import { formatAddress } from '../addresses.ts'
import { keyword } from '../arguments.ts'
import { VERSION, type InfoFields } from '../commands/server/info.ts'
import { titleOf, typeOf, type Watch } from './watch.ts'
import { DataNode, NEVER, Peer, type Instance } from './instance.ts'

const STAGE_NAMES = {
  election: 'wait_start',
  choice: 'select_slave',
  order: 'send_slaveof_noone',
  promotion: 'wait_promotion',
  repointing: 'reconf_slaves',
  over: 'update_config',
}

/** One entry of SENTINEL MASTERS, REPLICAS or SENTINELS (`addReplySentinelRedisInstance`). */
export function reportOn(watch: Watch, instance: Instance): Reply {
  const { config, failover, nowMs } = watch
  const isMaster = instance === watch.master
  const isNode = instance instanceof DataNode
  const [ip, port] = watch.wordsOf(instance)
  const fields = {
    name: titleOf(watch, instance),
    ip,
    port,
    runid: isNode ? (instance.runId ?? '') : titleOf(watch, instance),
    flags: flagsOf(watch, instance),
    'link-pending-commands': instance.commands?.isOpen ? instance.commands.unanswered : 0,
    'link-refcount': 1,
    ...(isMaster && failover && { 'failover-state': STAGE_NAMES[failover.stage.name] }),
    'last-ping-sent': nowMs - (instance.awaitedSinceMs ?? nowMs),
    'last-ok-ping-reply': nowMs - instance.repliedWellAtMs,
    'last-ping-reply': nowMs - instance.repliedAtMs,
    ...(instance.isDown && { 's-down-time': nowMs - instance.wentDownAtMs }),
    ...(isMaster && watch.isObjectivelyDown && { 'o-down-time': nowMs - watch.agreedDownAtMs }),
    'down-after-milliseconds': config.downAfterMs,
    ...(isNode && {
      'info-refresh': instance.infoAtMs === NEVER ? 0 : nowMs - instance.infoAtMs,
      'role-reported': instance.role,
      'role-reported-time': nowMs - instance.roleSinceMs,
      ...(isMaster ? masterFields(watch) : replicaFields(instance)),
    }),
    ...(instance instanceof Peer && {
      'last-hello-message': nowMs - instance.greetedAtMs,
      'voted-leader': instance.vote.candidateId ?? '?',
      'voted-leader-epoch': instance.vote.epoch,
    }),
  }
  return mapReply(Object.entries(fields).flat().map(String))
}

function flagsOf(watch: Watch, instance: Instance): string {
  const failover = instance === watch.master ? watch.failover : undefined
  const stage = watch.failover?.stage
  const repointing = instance instanceof DataNode ? instance.repointing : undefined
  const flags = {
    s_down: instance.isDown,
    o_down: instance === watch.master && watch.isObjectivelyDown,
    [typeOf(watch, instance)]: true,
    disconnected: !instance.isConnected,
    master_down: instance instanceof Peer && instance.saysMasterIsDown,
    failover_in_progress: failover !== undefined,
    promoted: stage && 'chosen' in stage && stage.chosen === instance,
    reconf_sent: repointing === 'sent',
    reconf_inprog: repointing === 'syncing',
    reconf_done: repointing === 'done',
    force_failover: failover?.isForced,
    script_kill_sent: instance.wasSentScriptKill,
  }
  return Object.entries(flags)
    .flatMap(([name, isSet]) => (isSet ? [name] : []))
    .join(',')
}

function masterFields({ config, configEpoch, peers, replicas }: Watch): InfoFields {
  return {
    'config-epoch': configEpoch,
    'num-slaves': replicas.length,
    'num-other-sentinels': peers.length,
    quorum: config.quorum,
    'failover-timeout': config.failoverTimeoutMs,
    'parallel-syncs': config.parallelSyncs ?? 1,
  }
}

function replicaFields(replica: DataNode): InfoFields {
  return {
    'master-link-down-time': replica.linkDownForMs,
    'master-link-status': replica.isLinkUp ? 'ok' : 'err',
    'master-host': replica.masterAddress?.host ?? '?',
    'master-port': replica.masterAddress?.port ?? 0,
    'slave-priority': replica.priority,
    'slave-repl-offset': replica.offset,
    'replica-announced': 1,
  }
}

/** INFO, a bulk string even in RESP3. As on a data node, a field that the model has no true figure for is left out. */
export function report(watch: Watch, names: readonly string[]): Reply {
  const asked = new Set(names.length > 0 ? names.map(keyword) : ['default'])
  const wantsAll = ['default', 'all', 'everything'].some((name) => asked.has(name))
  const sections: Record<string, InfoFields> = {
    Server: {
      redis_version: VERSION,
      redis_mode: 'sentinel',
      arch_bits: 64,
      tcp_port: watch.address.port,
      uptime_in_seconds: Math.floor((watch.nowMs - watch.startedAtMs) / 1000),
    },
    Clients: { blocked_clients: 0 },
    Stats: { pubsub_channels: watch.pubSub.channels.size, pubsub_patterns: watch.pubSub.patterns.size },
    CPU: {},
    Sentinel: sentinelInfo(watch),
  }
  return Object.entries(sections)
    .filter(([title]) => wantsAll || asked.has(title.toLowerCase()))
    .map(([title, fields]) => [`# ${title}`, ...Object.entries(fields).map((pair) => pair.join(':')), ''])
    .map((lines) => lines.join('\r\n'))
    .join('\r\n')
}

function sentinelInfo(watch: Watch): InfoFields {
  const { config, health, master, nowMs, peers, replicas, tiltedAtMs } = watch
  const counts = `slaves=${replicas.length},sentinels=${peers.length + 1}`
  return {
    sentinel_masters: 1,
    sentinel_tilt: tiltedAtMs === undefined ? 0 : 1,
    sentinel_tilt_since_seconds: tiltedAtMs === undefined ? -1 : Math.floor((nowMs - tiltedAtMs) / 1000),
    sentinel_running_scripts: 0,
    sentinel_scripts_queue_length: 0,
    sentinel_simulate_failure_flags: 0,
    master0: `name=${config.masterName},status=${health},address=${formatAddress(watch.addressOf(master))},${counts}`,
  }
}
