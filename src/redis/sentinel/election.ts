import { isArray, type Reply } from '../../resp/reply.ts'
import { gistOfWords } from '../../trace/gist.ts'
import { gistOfTalk } from '../../trace/talk.ts'
import { MOST_DESYNC_MS } from './config.ts'
import type { Peer, Vote } from './instance.ts'
import type { Watch } from './watch.ts'

const ASK_PERIOD_MS = 1000
const ANSWER_LIFE_MS = 5 * ASK_PERIOD_MS

/** Stands for the candidate's id when no vote is asked for or given. */
export const NOBODY = '*'

/** Decides on ODOWN (`sentinelCheckObjectivelyDown`). */
export function countOpinions(watch: Watch): void {
  const { quorum } = watch.config
  if (!watch.master.isDown && !watch.isObjectivelyDown) return
  const agreeing = 1 + watch.peers.filter((peer) => peer.saysMasterIsDown).length
  const isDown = watch.master.isDown && agreeing >= quorum
  if (isDown === watch.isObjectivelyDown) return
  watch.isObjectivelyDown = isDown
  if (!isDown) return watch.announce('-odown', watch.master)
  watch.agreedDownAtMs = watch.nowMs
  watch.announce('+odown', watch.master, ` #quorum ${agreeing}/${quorum}`)
}

/** While the master is SDOWN, asks each peer whose answer is stale (`sentinelAskMasterStateToOtherSentinels`). */
export function askPeers(watch: Watch, staleAfterMs = ASK_PERIOD_MS): void {
  for (const peer of watch.peers) {
    const ageMs = watch.nowMs - peer.answeredAtMs
    if (ageMs > ANSWER_LIFE_MS) {
      peer.saysMasterIsDown = false
      if (peer.vote.candidateId !== undefined) peer.vote = { candidateId: undefined, epoch: peer.vote.epoch }
    }
    if (watch.master.isDown && peer.isConnected && ageMs >= staleAfterMs) ask(watch, peer)
  }
}

function ask(watch: Watch, peer: Peer): void {
  const { master, epoch, failover } = watch
  const question = [
    'is-master-down-by-addr',
    ...watch.wordsOf(master),
    `${epoch}`,
    failover ? watch.id : NOBODY,
  ]
  const gist = failover
    ? gistOfTalk('SENTINEL-PLEA', [watch.host.name, epoch], master.name)
    : gistOfWords(`SENTINEL is-master-down-by-addr ${master.name}`)
  peer.commands!.send(['SENTINEL', ...question], 'control', gist, (reply) => hearAnswer(watch, peer, reply))
}

function hearAnswer(watch: Watch, peer: Peer, reply: Reply): void {
  if (!isArray(reply)) return
  const [isDown, candidateId, epoch] = reply as readonly [number, string, number]
  peer.answeredAtMs = watch.nowMs
  peer.saysMasterIsDown = isDown === 1
  if (candidateId !== NOBODY) peer.vote = { candidateId, epoch }
}

/** Starts the wait before the next attempt. Its random part keeps rivals from trying again together. */
export function noteAttempt(watch: Watch): void {
  watch.attemptAtMs = watch.nowMs + watch.host.random.below(MOST_DESYNC_MS)
}

/** Gives the epoch's one vote to whoever asks first, and returns the vote that stands (`sentinelVoteLeader`). */
export function castVote(watch: Watch, candidateId: string, epoch: number): Vote {
  watch.adoptEpoch(epoch)
  if (epoch === watch.epoch && epoch > watch.vote.epoch) {
    watch.vote = { candidateId, epoch }
    watch.save()
    watch.publish('+vote-for-leader', `${candidateId} ${epoch}`, watch.nameOf(candidateId))
    if (candidateId !== watch.id) noteAttempt(watch)
  }
  return watch.vote
}

/** Votes for the front-runner, or else for itself, and says whether it has won (`sentinelGetLeader`). */
export function winsElection(watch: Watch, epoch: number): boolean {
  const ballots = watch.peers.flatMap(({ vote }) =>
    vote.candidateId && vote.epoch === watch.epoch ? [vote.candidateId] : [],
  )
  const votesFor = (id: string | undefined): number => ballots.filter((ballot) => ballot === id).length
  const frontRunner = ballots.toSorted((one, other) => votesFor(other) - votesFor(one))[0]
  const own = castVote(watch, frontRunner ?? watch.id, epoch)
  if (own.candidateId && own.epoch === epoch) ballots.push(own.candidateId)
  return votesFor(watch.id) >= Math.max(majorityOf(watch), watch.config.quorum)
}

/** Of all the Sentinels that this one knows, whether they are up or not. */
export function majorityOf(watch: Watch): number {
  return Math.floor((watch.peers.length + 1) / 2) + 1
}
