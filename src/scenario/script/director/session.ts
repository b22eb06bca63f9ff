import { isArray, isError, type Command, type Reply } from '../../../resp/reply.ts'
import { connectWith } from '../../passwords.ts'
import type { Wire, World } from '../../world.ts'
import { headOf, type CommandStep } from '../script.ts'

export type Request = CommandStep & { readonly line: number; readonly sentUs: number }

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
  private readonly world: World
  private readonly passwords: readonly string[]
  private readonly onReply: OnReply
  private readonly onChange: () => void
  private wire: Wire | undefined
  private last: Request | undefined
  /** The line that made each subscription, by the kind of message that it brings and its name. */
  private readonly subscriptions = new Map<string, Request>()
  private replyMode: 'on' | 'off' | 'skip' = 'on'
  /** Undefined once a command of the script's own may have changed it. */
  private db: number | undefined = 0
  /** Replies that are due to a SELECT or an ASKING that is no line of the script. */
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

  /** Connects ahead of the script. */
  greet(onGreeted: (isUp: boolean) => void): void {
    this.onGreeted = onGreeted
    this.dial().send(['PING'], undefined)
  }

  /** With `isAsking`, it follows an ASK redirect. */
  send(request: Request, isAsking = false): void {
    this.select(request)
    const head = headOf(request.command, 4)
    const isMuted = this.replyMode !== 'on' && head !== 'client reply on' && head !== 'reset'
    if (!isMuted || this.replyMode === 'skip') this.replyMode = 'on'
    // A subscribed client's CLIENT REPLY is refused, with a reply.
    const mutes = /^client reply (off|skip)$/.test(head) && this.subscriptions.size === 0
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
    this.replyMode = 'on'
    this.db = this.unheardReplies = 0
    if (awaited) this.onReply(awaited, { error }, false)
    this.onChange()
  }

  /** As redis-cli does when it connects, this moves to the database that the prompt shows. */
  private select({ db, command }: Request): void {
    if (db !== undefined && db !== this.db && this.replyMode === 'on' && this.subscriptions.size === 0) {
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
    const { subscriptions } = this
    const [kind, name] = isArray(reply) ? reply : []
    const subscriber = typeof kind === 'string' ? subscriptions.get(`${kind} ${name as string}`) : undefined
    if (subscriber) this.onReply(subscriber, reply, true)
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

  private follow(request: Request, reply: Reply): void {
    const name = headOf(request.command)
    if (name === 'reset' && request.command.length === 1) this.subscriptions.clear()
    if (!isArray(reply) || !/^(exec|[ps]?(un)?subscribe)$/.test(name)) return
    for (const notice of name === 'exec' ? [...reply, reply] : [reply]) {
      if (!isArray(notice) || typeof notice[0] !== 'string' || typeof notice[2] !== 'number') continue
      const [, family, undoes] = /^([ps]?)(un)?subscribe$/.exec(notice[0]) ?? []
      if (family === undefined) continue
      const key = `${family}message ${notice[1] as string}`
      if (undoes) this.subscriptions.delete(key)
      else this.subscriptions.set(key, request)
    }
  }
}
