import type { Protocol } from '../../../resp/protocol.ts'
import { isArray, isError, isPush, itemsOf, type Command, type Reply } from '../../../resp/reply.ts'
import { connectWith } from '../../passwords.ts'
import type { Wire, World } from '../../world.ts'
import { headOf, type CommandStep } from '../script.ts'

export type Request = CommandStep & { readonly line: number; readonly sentUs: number }

const SUBSCRIPTION_CHANGE = /^([ps]?)(un)?subscribe$/

export type OnReply = (request: Request, reply: Reply, isPush: boolean) => void

/**
 * A script's client on one node. It has one command in hand at a time, so whatever arrives and is not a pushed message
 * answers the last command, however many replies that has. It dials again once its connection has closed.
 */
export class Session {
  readonly client: string
  readonly node: string
  /** The command whose reply is due. */
  awaited: Request | undefined
  protocol: Protocol = 2
  /** What its client chose on another node of a cluster, for the commands that name no node. */
  clientProtocol: Protocol | undefined
  private readonly world: World
  private readonly passwords: readonly string[]
  private readonly onReply: OnReply
  private readonly onChange: () => void
  private wire: Wire | undefined
  private last: Request | undefined
  /** The line that made each subscription, by the kind of message that it brings and its name. */
  private readonly subscriptions = new Map<string, Request>()
  /** The line that turned tracking on, which is what invalidations come of. */
  private tracker: Request | undefined
  private replyMode: 'on' | 'off' | 'skip' = 'on'
  /** Undefined once a command of the script's own may have changed it. */
  private db: number | undefined = 0
  /** Replies that are due to a HELLO, a SELECT or an ASKING that is no line of the script. */
  private unheardReplies = 0
  private onGreeted: ((isUp: boolean) => void) | undefined

  constructor(
    world: World,
    client: string,
    node: string,
    passwords: readonly string[],
    onReply: OnReply,
    onChange: () => void,
  ) {
    this.world = world
    this.client = client
    this.node = node
    this.passwords = passwords
    this.onReply = onReply
    this.onChange = onChange
  }

  get isOpen(): boolean {
    return this.wire !== undefined
  }

  /** Such a client's CLIENT REPLY and SELECT are refused, and an array that it gets may be a message. */
  private get onlyListens(): boolean {
    return this.protocol === 2 && this.subscriptions.size > 0
  }

  /** Connects ahead of the script. */
  greet(onGreeted: (isUp: boolean) => void): void {
    this.onGreeted = onGreeted
    this.dial().send(['PING'], undefined)
  }

  /** With `isAsking`, it follows an ASK redirect. */
  send(request: Request, isAsking = false): void {
    this.switchProtocol(request)
    this.select(request)
    const head = headOf(request.command, 4)
    const isMuted = this.replyMode !== 'on' && head !== 'client reply on' && head !== 'reset'
    if (!isMuted || this.replyMode === 'skip') this.replyMode = 'on'
    if (head.startsWith('client tracking on')) this.tracker = request
    const mutes = /^client reply (off|skip)$/.test(head) && !this.onlyListens
    if (mutes && this.replyMode === 'on') this.replyMode = head.endsWith('off') ? 'off' : 'skip'
    this.last = request
    this.awaited = isMuted || mutes ? undefined : request
    if (isAsking) this.sendUnheard(['ASKING'], 'command')
    this.dial().send(request.command, 'command')
  }

  close(error = `IOERR the connection to ${this.node} was closed`): void {
    const { awaited } = this
    this.wire?.close()
    this.wire = this.awaited = undefined
    this.subscriptions.clear()
    this.protocol = 2
    this.replyMode = 'on'
    this.db = this.unheardReplies = 0
    if (awaited) this.onReply(awaited, { error }, false)
    this.onChange()
  }

  private switchProtocol({ node }: Request): void {
    const { clientProtocol = this.protocol } = this
    if (node !== undefined || clientProtocol === this.protocol || this.replyMode !== 'on' || this.onlyListens)
      return
    this.sendUnheard(['HELLO', String(clientProtocol)], undefined)
    this.protocol = clientProtocol
  }

  /** As redis-cli does when it connects, this moves to the database that the prompt shows. */
  private select({ db, command }: Request): void {
    if (db !== undefined && db !== this.db && this.replyMode === 'on' && !this.onlyListens) {
      this.sendUnheard(['SELECT', String(db)], undefined)
      this.db = db
    }
    if (/^(select|reset)$/.test(headOf(command))) this.db = undefined
  }

  private sendUnheard(command: Command, kind: 'command' | undefined): void {
    this.unheardReplies++
    this.dial().send(command, kind)
  }

  private dial(): Wire {
    return (this.wire ??= connectWith(this.passwords, this.world, this.client, this.node, {
      onReply: (reply) => (this.last ? this.receive(this.last, reply) : this.endGreeting(true)),
      onClose: () => {
        this.close()
        this.endGreeting(false)
      },
    }))
  }

  private endGreeting(isUp: boolean): void {
    const { onGreeted } = this
    this.onGreeted = undefined
    onGreeted?.(isUp)
  }

  private receive(last: Request, reply: Reply): void {
    const cause = this.causeOfPush(last, reply)
    if (cause) this.onReply(cause, reply, true)
    else if (this.unheardReplies > 0) {
      this.unheardReplies--
      if (isError(reply)) this.db = undefined
    } else {
      this.awaited = undefined
      this.follow(last, reply)
      this.onReply(last, reply, false)
    }
    this.onChange()
  }

  /** The line that asked for this message. Undefined for what answers a command. */
  private causeOfPush(last: Request, reply: Reply): Request | undefined {
    const [kind, name] = (isPush(reply) || this.onlyListens ? itemsOf(reply) : undefined) ?? []
    if (typeof kind !== 'string' || SUBSCRIPTION_CHANGE.test(kind)) return undefined
    const subscriber = this.subscriptions.get(`${kind} ${name as string}`)
    return subscriber ?? (isPush(reply) ? (this.tracker ?? last) : undefined)
  }

  private follow(request: Request, reply: Reply): void {
    const name = headOf(request.command)
    if (name === 'reset' && request.command.length === 1) {
      this.subscriptions.clear()
      this.protocol = 2
    }
    if (!/^(exec|hello|[ps]?(un)?subscribe)$/.test(name)) return
    for (const part of name === 'exec' && isArray(reply) ? [...reply, reply] : [reply]) {
      const notice = itemsOf(part) ?? []
      if (notice[0] === 'server' && notice[4] === 'proto') this.protocol = isArray(part) ? 2 : 3
      if (typeof notice[0] !== 'string' || typeof notice[2] !== 'number') continue
      const [, family, undoes] = SUBSCRIPTION_CHANGE.exec(notice[0]) ?? []
      if (family === undefined) continue
      const key = `${family}message ${notice[1] as string}`
      if (undoes) this.subscriptions.delete(key)
      else this.subscriptions.set(key, request)
    }
  }
}
