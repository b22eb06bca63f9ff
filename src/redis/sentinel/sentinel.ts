import { inProtocol } from '../../resp/protocol.ts'
import type { Command } from '../../resp/reply.ts'
import type { Host } from '../../sim/host.ts'
import { describeReply, execute, SentinelClient } from './commands.ts'
import { PING_PERIOD_MS, type SentinelConfig } from './config.ts'
import { askPeers, countOpinions } from './election.ts'
import { advanceFailover, startFailoverIfDue } from './failover.ts'
import type { Instance } from './instance.ts'
import { judge, probe, reconnect } from './monitor.ts'
import { Watch } from './watch.ts'

export type { SentinelConfig } from './config.ts'

const LEAST_HZ = 10
const MOST_HZ = 19
/** The event loop sleeps in whole milliseconds, rounded up, so a timer fires late by up to one. */
const MOST_LATENESS_US = 1000
const TILT_GAP_MS = 2000
const TILT_LENGTH_MS = 30 * PING_PERIOD_MS

/** Boots a Sentinel. Called again on the same host, it carries on from the configuration that it last saved. */
export function startSentinel(host: Host, config: SentinelConfig): void {
  const watch = new Watch(host, config)
  watch.announce('+monitor', watch.master, ` quorum ${watch.config.quorum}`)

  // Redis makes two clients of its own as it starts.
  let lastClientId = 2
  host.onAccept = (socket) => {
    const session = new SentinelClient(++lastClientId, socket)
    session.isAuthenticated = !watch.config.requirepass
    return {
      onMessage(command, event) {
        for (const reply of [execute(watch, command as Command, session), ...session.laterReplies.splice(0)])
          socket.answer(inProtocol(reply, session.protocol), event, (each) => describeReply(watch, each))
      },
      onClose: () => watch.pubSub.forget(session),
    }
  }

  let tickedAtMs = watch.nowMs
  const onTimer = (): void => {
    updateTilt(watch, watch.nowMs - tickedAtMs)
    tickedAtMs = watch.nowMs
    tick(watch)
    // A new rate for every tick keeps Sentinels that started together from standing for election together.
    const periodMs = Math.floor(1000 / host.random.between(LEAST_HZ, MOST_HZ))
    host.after(periodMs * 1000 + host.random.below(MOST_LATENESS_US), onTimer)
  }
  host.after(host.random.below(MOST_LATENESS_US), onTimer)
}

/** After a long gap between ticks, or a step of the clock, no timer can be believed, so the Sentinel distrusts itself for a while. */
function updateTilt(watch: Watch, gapMs: number): void {
  if (gapMs < 0 || gapMs > TILT_GAP_MS) {
    watch.tiltedAtMs = watch.nowMs
    watch.publish('+tilt', '#tilt mode entered')
  } else if (watch.tiltedAtMs !== undefined && watch.nowMs - watch.tiltedAtMs >= TILT_LENGTH_MS) {
    watch.tiltedAtMs = undefined
    watch.publish('-tilt', '#tilt mode exited')
  }
}

/** `sentinelTimer`. */
function tick(watch: Watch): void {
  monitor(watch, watch.master)
  if (watch.tiltedAtMs === undefined) {
    countOpinions(watch)
    const hasJustStood = startFailoverIfDue(watch)
    advanceFailover(watch)
    // Redis writes to its sockets after the tick, so the call for votes leaves once its own vote is on disk.
    if (hasJustStood) askPeers(watch, 0)
    else askPeers(watch)
  }
  for (const replica of watch.replicas) monitor(watch, replica)
  for (const peer of watch.peers) monitor(watch, peer)
  const stage = watch.failover?.stage
  if (stage?.name === 'over') watch.switchMaster(stage.chosen.name)
}

function monitor(watch: Watch, instance: Instance): void {
  reconnect(watch, instance)
  probe(watch, instance)
  if (watch.tiltedAtMs === undefined) judge(watch, instance)
}
