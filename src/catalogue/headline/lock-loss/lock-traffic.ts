import type { Hold } from '../../../scenario/checkers/lock-holds.ts'
import { NO_EVENT, type DetailEvent, type EventId, type MessageEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'

const ASKS_FOR_LOCK = /^SET lock |ACQUIRE /

/** Those of the servers that can hold the lock: not a client's, nor a Sentinel's. */
export function serverCrashes(trace: Trace): DetailEvent<'fault'>[] {
  const servers = trace.data.lanes.filter(({ kind }) => kind === 'redis' || kind === 'member')
  return trace
    .all('fault')
    .filter(({ lane, detail }) => detail.kind === 'crash' && servers.some(({ name }) => name === lane))
}

export function firstCrash(trace: Trace): DetailEvent<'fault'> | undefined {
  return serverCrashes(trace)[0]
}

/** The copies, one for each follower, of the last request for the lock that the crashed server passed on. */
export function lockCopies(trace: Trace): MessageEvent[] {
  const crash = firstCrash(trace)
  const copies = crash
    ? trace.all('replication', crash.lane).filter(({ text }) => ASKS_FOR_LOCK.test(text))
    : []
  return copies.filter(({ atUs }) => atUs === copies.at(-1)!.atUs)
}

/** The clients' requests for the lock, and what became of them. */
export class LockTraffic {
  private readonly requests: MessageEvent[]
  readonly asks: MessageEvent[]
  private readonly answers: Map<EventId, MessageEvent>

  constructor(trace: Trace) {
    const messages = trace.all('command')
    this.requests = messages.filter(({ cause }) => cause === NO_EVENT)
    this.asks = this.requests.filter(({ text }) => ASKS_FOR_LOCK.test(text))
    this.answers = new Map(
      messages.filter(({ fate }) => fate === 'done').map((answer) => [answer.cause, answer]),
    )
  }

  /** The first WAIT, if no replica confirmed it. */
  get unconfirmed(): MessageEvent | undefined {
    const wait = this.requests.find(({ text }) => text.startsWith('WAIT'))
    return wait && !/[1-9]/.test(this.answers.get(wait.id)?.text ?? '') ? wait : undefined
  }

  /** The first request to the lock service, if it was not granted. */
  get uncommitted(): MessageEvent | undefined {
    const [ask] = this.asks
    return ask?.text.startsWith('ACQUIRE') && !this.wasGranted(ask) ? ask : undefined
  }

  /** The first answer that said the lock was taken. */
  get refusal(): MessageEvent | undefined {
    return this.asks.map(({ id }) => this.answers.get(id)).find((answer) => answer?.text === '(nil)')
  }

  /** The INCRs that gave a token. */
  get increments(): MessageEvent[] {
    return this.requests.filter(({ id, text }) => text.startsWith('INCR') && this.answers.has(id))
  }

  /** The last round of requests before a hold: one, or with Redlock one to each master, sent before any answer. */
  grantOf(hold: Hold): { asked: number; granted: MessageEvent[] } {
    const own = this.asks.filter(({ lane, id }) => lane === hold.lane && id < hold.id)
    let first = own.length - 1
    while (first > 0 && own[first - 1]!.id === own[first]!.id - 1) first--
    const round = own.slice(first)
    return { asked: round.length, granted: round.filter((ask) => this.wasGranted(ask)) }
  }

  /** The WAIT that came just before a hold. */
  confirmationOf(hold: Hold): MessageEvent | undefined {
    const last = this.requests.findLast(({ lane, id }) => lane === hold.lane && id < hold.id)
    return last?.text.startsWith('WAIT') ? last : undefined
  }

  private wasGranted({ id }: MessageEvent): boolean {
    return this.answers.get(id)?.text === 'OK'
  }
}
