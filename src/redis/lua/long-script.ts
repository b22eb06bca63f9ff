import { PAST_LIMIT } from '../../resp/limits.ts'
import { OK, type ErrorReply, type Reply } from '../../resp/reply.ts'
import { NO_EVENT } from '../../trace/events.ts'
import type { Call } from '../call.ts'
import { err } from '../errors.ts'
import type { RedisNode } from '../node.ts'
import type { Script, Stretch } from './load.ts'
import type { ScriptSession } from './session.ts'

/** A script that ends sooner takes effect in one instant, as any other command does. */
const BRIEF_US = 10_000
const LOOP = /\b(?:while|repeat|for)\b/
const OPEN_LOOP = /\b(?:while|repeat)\b/

const NOT_BUSY: ErrorReply = { error: 'NOTBUSY No scripts in execution right now.' }
const UNKILLABLE: ErrorReply = {
  error:
    'UNKILLABLE Sorry the script already executed write commands against the dataset. You can either wait the script ' +
    'termination or kill the server in a hard way using the SHUTDOWN NOSAVE command.',
}

/** What a command still has to do with the script's reply. Undefined means that it has started another long script. */
type Sequel = (reply: Reply) => Reply | undefined

interface Run {
  readonly call: Call
  readonly script: Script
  readonly session: ScriptSession
  readonly nowMs: number
  readonly sequels: Sequel[]
}

/** Redis names the line that happened to be running. The engine cannot tell, so this names the first loop's. */
function killedReply({ sha, source }: Script): ErrorReply {
  const line = source.slice(0, Math.max(0, source.search(LOOP))).split('\n').length
  return err(`Script killed by user with SCRIPT KILL... script: ${sha}, on @user_script:${line}.`)
}

/**
 * A script that outlasts the turn in which it began. The engine cannot be stopped for a while, so the script runs
 * ahead of the clock, and all that others could see of it is held back until its time: its reply, what it publishes, and
 * its writes' way to the disk and the replicas. While it could still be killed, it does not run past its first write.
 */
export class LongScript {
  private readonly node: RedisNode
  private current: Run | undefined = undefined
  private isInEngine = false

  constructor(node: RedisNode) {
    this.node = node
  }

  get isRunning(): boolean {
    return this.current !== undefined
  }

  /** A script is at work, and has left the clock well behind. */
  get isAhead(): boolean {
    const { host } = this.node
    return this.isInEngine && host.freeAtUs - host.nowUs > BRIEF_US
  }

  /** Gives the reply of a brief script. A long one's comes later. */
  run(call: Call, script: Script, session: ScriptSession, start: () => Stretch): Reply | undefined {
    const { host, keyspace } = this.node
    const stretch = this.inEngine(start)
    const run = { call, script, session, nowMs: keyspace.nowMs, sequels: [] }
    const isBrief = host.isFrozen || host.freeAtUs < Math.min(host.nowUs + BRIEF_US, session.busyAtUs)
    if (isBrief && typeof stretch !== 'function' && (host.isFrozen || !this.isEndless(run, stretch)))
      return this.replyOf(run, stretch)
    this.current = run
    call.client.isBlocked = true
    this.follow(run, stretch)
    return undefined
  }

  /** Whether this call has no reply yet because of the script. */
  holds({ client, origin }: Call): boolean {
    return this.current?.call.client === client && origin !== 'script'
  }

  andThen(sequel: Sequel): undefined {
    this.current!.sequels.push(sequel)
  }

  kill(): Reply {
    const run = this.current
    if (!run) return NOT_BUSY
    if (run.session.hasWritten) return UNKILLABLE
    this.node.host.sendWhenFree(() => this.current === run && this.finish(run, killedReply(run.script)))
    return OK
  }

  /**
   * Nobody can tell whether a script that has passed the limit on steps would ever end. One that writes in counted loops
   * is only large, and gets the limit's error, as does one that could never be interrupted.
   */
  private isEndless({ script, session }: Run, stretch: Stretch): boolean {
    if (stretch !== PAST_LIMIT['too-long-lua'] || this.node.config['busy-reply-threshold'] === 0) return false
    return !session.hasWritten || OPEN_LOOP.test(script.source)
  }

  private inEngine(work: () => Stretch): Stretch {
    this.isInEngine = true
    const stretch = work()
    this.isInEngine = false
    return stretch
  }

  private replyOf({ call }: Run, reply: Reply): Reply {
    // A script's SELECT ends with the script.
    call.client.db = call.db
    return this.node.scripts.reported(reply)
  }

  /** Lets the clock catch up with a stretch of the script that has just been run. */
  private follow(run: Run, stretch: Stretch): void {
    const { host } = this.node
    const isEndless = this.isEndless(run, stretch)
    const endUs = host.freeAtUs
    const busyAtUs = Math.max(host.nowUs, isEndless ? run.session.thresholdAtUs : run.session.busyAtUs)
    const unlessKilled = (work: () => void) => () => {
      if (this.current === run) work()
    }
    const goOn = unlessKilled(() => {
      this.node.currentClient = run.call.client
      this.node.keyspace.nowMs = run.nowMs
      if (typeof stretch === 'function') this.follow(run, this.inEngine(stretch))
      else this.finish(run, stretch)
      this.node.currentClient = undefined
    })
    if (!isEndless && endUs <= busyAtUs) return host.sendWhenFree(goOn)

    for (const { atUs, send } of host.beFreeAt(busyAtUs)) host.after(atUs - busyAtUs, unlessKilled(send))
    host.sendWhenFree(() => host.recorder.setCondition(host.lane, 'busy', true))
    const tell = (): void => void host.recorder.instant('log', host.lane, { name: 'endless-script' })
    host.after(Math.max(0, endUs - busyAtUs), isEndless ? unlessKilled(tell) : goOn)
  }

  private finish(run: Run, outcome: Reply): void {
    const { node } = this
    const { client } = run.call
    this.current = undefined
    client.isBlocked = false
    node.host.recorder.setCondition(node.host.lane, 'busy', false)
    node.currentClient = client
    node.keyspace.nowMs = run.nowMs
    let reply: Reply | undefined = this.replyOf(run, outcome)
    while (reply !== undefined && run.sequels.length > 0) reply = run.sequels.shift()!(reply)
    if (reply === undefined) return run.sequels.forEach((sequel) => this.andThen(sequel))
    node.conclude(client, reply, client.request !== NO_EVENT)
    for (const each of node.clients.values())
      if (each === client || each.role === 'master') node.serveUnread(each)
    node.longWork.catchUp()
  }
}
