import { firstKeyOf } from '../../../resp/first-key.ts'
import type { Protocol } from '../../../resp/protocol.ts'
import { isArray, isError, isOk, type Reply } from '../../../resp/reply.ts'
import { slotOf } from '../../../resp/slot.ts'
import { WHERE_IS_THE_MASTER } from '../../runtime/sentinel-route.ts'
import { MOST_REDIRECTS, SlotMap, WHO_HAS_THE_SLOTS } from '../../runtime/slot-map.ts'
import { headOf, type CommandStep, type Step } from '../script.ts'
import { Session, type OnReply, type Request } from './session.ts'
import type { Survey } from './survey.ts'
import type { Pace, Waiting } from './waiting.ts'

/** The first key of the transaction that each MULTI opens, which decides the node that MULTI goes to. */
export function transactionKeys(steps: readonly Step[]): Map<CommandStep, string> {
  const keys = new Map<CommandStep, string>()
  const opened = new Map<string, CommandStep>()
  for (const step of steps) {
    if (step.kind !== 'command' || step.node !== undefined) continue
    const { client, command } = step
    const key = firstKeyOf(command)
    const multi = opened.get(client)
    if (multi && key !== undefined) keys.set(multi, key)
    if (key !== undefined || endsTransaction(step)) opened.delete(client)
    else if (!multi && headOf(command) === 'multi') opened.set(client, step)
  }
  return keys
}

function endsTransaction({ command }: CommandStep): boolean {
  return /^(exec|discard|reset)$/.test(headOf(command))
}

/**
 * A script's client: its sessions, and where its commands go when they name no node. It looks the
 * master up only when it has no connection, and keeps one that it has until that closes or turns it away.
 */
export class Router {
  readonly sessions = new Map<string, Session>()
  private readonly client: string
  private readonly survey: Survey
  private readonly pace: Pace
  private readonly onReply: OnReply
  private readonly slots: SlotMap | undefined
  /** Where the last command that named no node went, and its slot. */
  private node: string
  private slot = 0
  private isStale = false
  private isInTransaction = false
  private redirectsLeft = 0
  /** A cluster's client has a connection to each node, and its HELLO is for all of them. */
  private protocol: Protocol | undefined

  constructor(client: string, survey: Survey, pace: Pace, onReply: OnReply) {
    this.client = client
    this.survey = survey
    this.pace = pace
    this.onReply = onReply
    this.node = survey.nodes[0]!
    this.slots = survey.topology.cluster && new SlotMap(survey.topology, pace.world)
  }

  /** The session on a node, or else the one that has the last command that named none. */
  session(node = this.node): Session {
    let session = this.sessions.get(node)
    if (!session) {
      const onReply: OnReply = (request, reply, isPush) => {
        if (isPush || request.node !== undefined || !this.follow(request, reply))
          this.onReply(request, reply, isPush)
      }
      session = new Session(
        this.pace.world,
        this.client,
        node,
        this.survey.clientPasswords(node),
        onReply,
        this.pace.wake,
      )
      this.sessions.set(node, session)
    }
    session.clientProtocol = this.protocol
    return session
  }

  /** The next command goes to whoever is master then. */
  forget(): void {
    this.isStale = true
  }

  /** Picks the session for a command that names no node. In a cluster, one without a key goes where the last went. */
  *choose(key: string | undefined): Waiting<Session> {
    const { slots, survey } = this
    this.isInTransaction &&= this.session().isOpen && !this.isStale
    this.redirectsLeft = this.isInTransaction ? 0 : MOST_REDIRECTS
    if (slots && key !== undefined && !this.isInTransaction) {
      this.slot = slotOf(key)
      this.node = slots.ownerOf(this.slot)
    }
    const mayHaveMoved = survey.topology.sentinels !== undefined || survey.disturbances > 0
    if (this.isStale || (mayHaveMoved && !this.session().isOpen))
      this.node = (yield* this.lookUp()) ?? this.node
    this.isStale = false
    return this.session()
  }

  private *lookUp(): Waiting<string | undefined> {
    const { slots, survey, client } = this
    if (survey.nodes.length === 1) return undefined
    if (!slots && !survey.topology.sentinels) {
      const masters = [...(yield* survey.mastersByWitness()).values()].flat()
      // With nobody to judge between two masters, the one that was promoted by hand is meant.
      return masters.at(-1)
    }
    const witness = yield* survey.bestInformed()
    if (witness === undefined) return undefined
    const replies = yield* survey.ask([witness], slots ? WHO_HAS_THE_SLOTS : WHERE_IS_THE_MASTER, client)
    const reply = replies.get(witness) ?? null
    if (slots) return slots.learn(reply) ? slots.ownerOf(this.slot) : undefined
    return isArray(reply) ? survey.nodeAt(reply[0] as string, reply[1] as string) : undefined
  }

  /** Learns from a reply, and tells whether it was a redirect that has now been followed. */
  private follow(request: Request, reply: Reply): boolean {
    if (headOf(request.command) === 'multi') this.isInTransaction ||= isOk(reply)
    else if (endsTransaction(request)) this.isInTransaction = false
    if (this.slots && /^(hello|reset|exec)$/.test(headOf(request.command)) && !isError(reply))
      this.protocol = this.session().protocol
    if (isError(reply) && reply.error.startsWith('READONLY') && !this.isInTransaction) this.forget()
    const redirect = this.slots?.follow(reply)
    if (!redirect || this.redirectsLeft === 0 || !this.survey.nodes.includes(redirect.node)) return false
    const next = this.session(redirect.node)
    if (next.awaited) return false
    this.redirectsLeft--
    this.node = redirect.node
    next.send(request, redirect.isAsk)
    return true
  }
}
