import { NIL_ARRAY, OK, type Command, type ErrorReply, type Reply } from '../../resp/reply.ts'
import { integer, keyword } from '../arguments.ts'
import { err, notModelled, untilNul } from '../errors.ts'
import { matchesGlob } from '../glob.ts'
import { parseInt64 } from '../int64.ts'
import { castVote, majorityOf, NOBODY } from './election.ts'
import { chooseReplica, startFailover } from './failover.ts'
import { reportOn } from './reports.ts'
import type { SentinelHandler } from './commands.ts'
import type { Watch } from './watch.ts'

const NO_SUCH_MASTER = err('No such master with that name')
const IN_PROGRESS: ErrorReply = { error: 'INPROG Failover already in progress' }
const NO_GOOD_REPLICA: ErrorReply = { error: 'NOGOODSLAVE No suitable replica to promote' }

const SETTINGS = new Map<string, 'downAfterMs' | 'failoverTimeoutMs' | 'parallelSyncs' | 'quorum'>([
  ['down-after-milliseconds', 'downAfterMs'],
  ['failover-timeout', 'failoverTimeoutMs'],
  ['parallel-syncs', 'parallelSyncs'],
  ['quorum', 'quorum'],
])
const OTHER_SETTINGS =
  /^(?:(?:notification|client-reconfig)-script|auth-user|rename-command|master-reboot-down-after-period)$/

/** For a subcommand whose first argument names the master. */
function onMaster(run: (watch: Watch, command: Command) => Reply, arity = 3): SentinelHandler {
  return {
    arity,
    run: (watch, command) => (command[2] === watch.config.masterName ? run(watch, command) : NO_SUCH_MASTER),
  }
}

const listReplicas = onMaster((watch) => watch.replicas.map((replica) => reportOn(watch, replica)))

export const SENTINEL_SUBCOMMANDS: Readonly<Record<string, SentinelHandler>> = {
  'sentinel|get-master-addr-by-name': { arity: 3, run: masterAddress },
  'sentinel|is-master-down-by-addr': { arity: 6, run: opinionAndVote },
  'sentinel|myid': { arity: 2, run: (watch) => watch.id },
  'sentinel|masters': { arity: 2, run: (watch) => [reportOn(watch, watch.master)] },
  'sentinel|master': onMaster((watch) => reportOn(watch, watch.master)),
  'sentinel|replicas': listReplicas,
  'sentinel|slaves': listReplicas,
  'sentinel|sentinels': onMaster((watch) => watch.peers.map((peer) => reportOn(watch, peer))),
  'sentinel|ckquorum': onMaster(checkQuorum),
  'sentinel|failover': onMaster(forceFailover),
  'sentinel|set': onMaster(set, -5),
  'sentinel|reset': { arity: 3, run: reset },
}

function masterAddress(watch: Watch, [, , masterName]: Command): Reply {
  return masterName === watch.config.masterName ? watch.wordsOf(watch.announcedMaster) : NIL_ARRAY
}

function opinionAndVote(watch: Watch, [, , host, port, epochWord, candidateId]: Command): Reply {
  integer(port!)
  const epoch = Number(integer(epochWord!))
  const [masterHost, masterPort] = watch.wordsOf(watch.master)
  if (host !== masterHost || port !== masterPort) return [0, NOBODY, 0]
  const isDown = watch.master.isDown && watch.tiltedAtMs === undefined
  const vote = candidateId === NOBODY ? undefined : castVote(watch, candidateId!, epoch)
  return [isDown ? 1 : 0, vote?.candidateId ?? NOBODY, vote?.epoch ?? 0]
}

function checkQuorum(watch: Watch): Reply {
  const usable = 1 + watch.peers.filter((peer) => !peer.isDown).length
  const count = `${usable} usable Sentinels.`
  const unmet = [
    ...(usable < watch.config.quorum ? ['specified quorum for this master'] : []),
    ...(usable < majorityOf(watch) ? ['majority and authorize a failover'] : []),
  ].map((goal) => `Not enough available Sentinels to reach the ${goal}`)
  if (unmet.length > 0) return { error: `NOQUORUM ${count} ${unmet.join('. ')}` }
  return { status: `OK ${count} Quorum and failover authorization can be reached` }
}

/** It needs neither a master that is down nor anybody's vote. */
function forceFailover(watch: Watch): Reply {
  if (watch.failover) return IN_PROGRESS
  if (!chooseReplica(watch)) return NO_GOOD_REPLICA
  startFailover(watch, true)
  return OK
}

function reset(watch: Watch, [, , pattern]: Command): Reply {
  if (!matchesGlob(untilNul(pattern!), watch.config.masterName)) return 0
  watch.reset()
  return 1
}

/** The links to the data nodes are dialled again, with the new password. */
function setAuthPass(watch: Watch, option: string, authPass: string): void {
  watch.config = { ...watch.config, authPass }
  watch.save()
  for (const node of [watch.master, ...watch.replicas]) node.disconnect()
  watch.announce('+set', watch.master, ` ${option} ******`)
}

/** The settings before a bad one stay changed. */
function set(watch: Watch, command: Command): Reply {
  for (let at = 3; at < command.length; at += 2) {
    const [option, word] = [untilNul(command[at]!), command[at + 1]]
    if (OTHER_SETTINGS.test(keyword(option))) return notModelled(`SENTINEL SET ${option}`)
    if (keyword(option) === 'auth-pass' && word !== undefined) {
      setAuthPass(watch, option, word)
      continue
    }
    const setting = SETTINGS.get(keyword(option))
    if (!setting || word === undefined)
      return err(`Unknown option or number of arguments for SENTINEL SET '${option}'`)
    const value = parseInt64(word) ?? 0
    if (value <= 0) return err(`Invalid argument '${untilNul(word)}' for SENTINEL SET '${option}'`)
    watch.config = { ...watch.config, [setting]: Number(value) }
    watch.save()
    watch.announce('+set', watch.master, ` ${option} ${word}`)
  }
  return OK
}
