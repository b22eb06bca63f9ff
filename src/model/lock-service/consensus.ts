import type { Host } from '../../sim/host.ts'
import type { Socket } from '../../sim/socket.ts'
import type { MemberState, MessageKind } from '../../trace/events.ts'
import type { Gist } from '../../trace/gist.ts'
import { gistOfTalk } from '../../trace/talk.ts'
import type { LockChange } from './lock-table.ts'

/** A new leader writes an entry with no change: committing it commits all that earlier leaders left. */
interface LogEntry {
  readonly term: number
  readonly change?: LockChange
}

/** A log's length, and the term of its last entry. */
interface LogEnd {
  readonly length: number
  readonly term: number
}

interface VoteCall {
  readonly kind: 'vote'
  readonly term: number
  readonly end: LogEnd
}

interface AppendCall {
  readonly kind: 'append'
  readonly term: number
  readonly after: LogEnd
  readonly entries: readonly LogEntry[]
  readonly committed: number
}

export type PeerCall = VoteCall | AppendCall

type PeerAnswer =
  | { readonly kind: 'vote'; readonly term: number; readonly agrees: boolean }
  /** `length` is how much of the leader's log the follower has or, in a refusal, where to try again. */
  | { readonly kind: 'append'; readonly term: number; readonly agrees: boolean; readonly length: number }

function traceKindOf(call: PeerCall): MessageKind {
  if (call.kind === 'vote') return 'control'
  return call.entries.every(({ change }) => change?.kind === 'keepalive') ? 'heartbeat' : 'replication'
}

function gistOfCall(call: PeerCall): Gist {
  if (call.kind === 'vote') return gistOfTalk('PLEA', [call.term])
  const { entries, after } = call
  const last = entries.at(-1)
  if (!last) return gistOfTalk('HEARTBEAT', [call.term])
  const place = [after.length + entries.length, ...(entries.length > 1 ? [entries.length - 1] : [])]
  const { change, term } = last
  if (!change) return gistOfTalk('TERM', [term, ...place])
  const subject = 'lock' in change ? `${change.lock} ${change.session}` : change.session
  return gistOfTalk(change.kind.toUpperCase() as Uppercase<LockChange['kind']>, place, subject)
}

export function gistOfAnswer(answer: PeerAnswer): Gist {
  if (!answer.agrees) return gistOfTalk('REFUSED', [answer.term])
  return answer.kind === 'vote' ? gistOfTalk('VOTED', [answer.term]) : gistOfTalk('STORED', [answer.length])
}

const HEARTBEAT_US = 200_000
const LEAST_ELECTION_TIMEOUT_US = 1_000_000
export const MOST_ELECTION_TIMEOUT_US = 2_000_000

/** What a member stores before it answers, and so still has after a crash. */
export interface MemberDisk {
  term: number
  votedFor?: string
  readonly log: LogEntry[]
  committed: number
}

interface ConsensusListener {
  /** `position` counts entries from 1. */
  onCommit(change: LockChange, position: number): void
  /** The role or the term has changed. */
  onRole(): void
}

interface Peer {
  readonly name: string
  socket?: Socket
  hasVoted: boolean
  /** How many of this leader's entries were sent to it, and how many it has confirmed. */
  sent: number
  stored: number
  heardAtUs: number
}

/** A log that a majority agrees on, kept by the rules of Raft. */
export class Consensus {
  role: MemberState['role'] = 'follower'
  private readonly host: Host
  private readonly disk: MemberDisk
  private readonly listener: ConsensusListener
  private readonly peers: Peer[]
  /** Rises to cancel the one timer: a leader's next heartbeat, or anyone else's election timeout. */
  private timer = 0

  constructor(host: Host, peers: readonly string[], disk: MemberDisk, listener: ConsensusListener) {
    this.host = host
    this.disk = disk
    this.listener = listener
    this.peers = peers.map((name) => ({ name, hasVoted: false, sent: 0, stored: 0, heardAtUs: 0 }))
    // In a new service, the first member by name does not wait out a timeout, and so becomes the first leader.
    const isFounder = disk.term === 0 && peers.every((name) => host.name < name)
    if (isFounder) this.setTimer(HEARTBEAT_US, () => this.stand())
    else this.awaitLeader()
  }

  /** For the leader only. The change may still be lost until it is committed. */
  propose(change: LockChange | undefined): void {
    this.disk.log.push({ term: this.disk.term, change })
    for (const peer of this.peers) this.replicate(peer)
    this.commitWhatMostHave()
  }

  answer(call: PeerCall, caller: string): PeerAnswer {
    if (call.term > this.disk.term) this.follow(call.term)
    return call.kind === 'vote' ? this.vote(call, caller) : this.append(call)
  }

  private setTimer(delayUs: number, run: () => void): void {
    const timer = ++this.timer
    this.host.after(delayUs, () => timer === this.timer && run())
  }

  private awaitLeader(): void {
    const timeoutUs = this.host.random.between(LEAST_ELECTION_TIMEOUT_US, MOST_ELECTION_TIMEOUT_US)
    this.setTimer(timeoutUs, () => this.stand())
  }

  private isMajorityWithMe(agrees: (peer: Peer) => boolean): boolean {
    return 2 * (this.peers.filter(agrees).length + 1) > this.peers.length + 1
  }

  private endAt(length: number): LogEnd {
    return { length, term: this.disk.log[length - 1]?.term ?? 0 }
  }

  private follow(term: number): void {
    if (term > this.disk.term) this.disk.votedFor = undefined
    if (this.role === 'leader') this.awaitLeader()
    this.disk.term = term
    this.role = 'follower'
    this.listener.onRole()
  }

  private stand(): void {
    const term = ++this.disk.term
    this.disk.votedFor = this.host.name
    this.role = 'candidate'
    this.listener.onRole()
    this.awaitLeader()
    for (const peer of this.peers) {
      peer.hasVoted = false
      this.call(peer, { kind: 'vote', term, end: this.endAt(this.disk.log.length) })
    }
    this.leadIfElected()
  }

  private vote({ term, end }: VoteCall, candidate: string): PeerAnswer {
    const { disk } = this
    const own = this.endAt(disk.log.length)
    const isUpToDate = end.term > own.term || (end.term === own.term && end.length >= own.length)
    const agrees = term === disk.term && isUpToDate && (disk.votedFor ?? candidate) === candidate
    if (agrees) {
      disk.votedFor = candidate
      this.awaitLeader()
    }
    return { kind: 'vote', term: disk.term, agrees }
  }

  private leadIfElected(): void {
    if (!this.isMajorityWithMe((peer) => peer.hasVoted)) return
    this.role = 'leader'
    for (const peer of this.peers)
      Object.assign(peer, { sent: this.disk.log.length, stored: 0, heardAtUs: this.host.nowUs })
    this.listener.onRole()
    this.propose(undefined)
    this.setTimer(HEARTBEAT_US, () => this.beat())
  }

  /** A leader that hears from no majority steps down, so that its clients look elsewhere. */
  private beat(): void {
    const heardSinceUs = this.host.nowUs - MOST_ELECTION_TIMEOUT_US
    if (!this.isMajorityWithMe((peer) => peer.heardAtUs >= heardSinceUs)) return this.follow(this.disk.term)
    for (const peer of this.peers) this.replicate(peer)
    this.setTimer(HEARTBEAT_US, () => this.beat())
  }

  private replicate(peer: Peer): void {
    const { term, log, committed } = this.disk
    const entries = log.slice(peer.sent)
    this.call(peer, { kind: 'append', term, after: this.endAt(peer.sent), entries, committed })
    peer.sent = log.length
  }

  private append({ term, after, entries, committed }: AppendCall): PeerAnswer {
    const { disk } = this
    const refusal = (length: number): PeerAnswer => ({
      kind: 'append',
      term: disk.term,
      agrees: false,
      length,
    })
    if (term < disk.term) return refusal(0)
    if (this.role === 'candidate') this.follow(term)
    this.awaitLeader()
    if (after.length > disk.log.length) return refusal(disk.log.length)
    if (this.endAt(after.length).term !== after.term) return refusal(disk.committed)
    entries.forEach((entry, offset) => {
      const index = after.length + offset
      if (disk.log[index]?.term !== entry.term) disk.log.splice(index, Infinity, entry)
    })
    const length = after.length + entries.length
    this.commit(Math.min(committed, length))
    return { kind: 'append', term, agrees: true, length }
  }

  private call(peer: Peer, call: PeerCall): void {
    if (!peer.socket?.isOpen) {
      peer.socket = this.host.connect(peer.name, {
        onMessage: (answer) => this.hear(peer, answer as PeerAnswer),
        onClose: () => {},
      })
    }
    peer.socket.send(call, traceKindOf(call), gistOfCall(call))
  }

  private hear(peer: Peer, answer: PeerAnswer): void {
    if (answer.term > this.disk.term) return this.follow(answer.term)
    if (answer.term < this.disk.term) return
    if (answer.kind === 'vote' && this.role === 'candidate' && answer.agrees) {
      peer.hasVoted = true
      this.leadIfElected()
    } else if (answer.kind === 'append' && this.role === 'leader') {
      peer.heardAtUs = this.host.nowUs
      if (answer.agrees) peer.stored = Math.max(peer.stored, answer.length)
      else peer.sent = Math.min(peer.sent, Math.max(peer.stored, answer.length))
      this.commitWhatMostHave()
    }
  }

  /** Only an entry of this term is committed by counting copies: an older one could still be overwritten. */
  private commitWhatMostHave(): void {
    const { log, term } = this.disk
    const lengths = [log.length, ...this.peers.map((peer) => peer.stored)].sort((one, other) => other - one)
    const length = lengths[Math.floor(lengths.length / 2)]!
    if (this.endAt(length).term === term) this.commit(length)
  }

  private commit(length: number): void {
    const { disk } = this
    while (disk.committed < length) {
      const { change } = disk.log[disk.committed++]!
      if (change) this.listener.onCommit(change, disk.committed)
    }
  }
}
