import type { EventId } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'

interface Noted {
  readonly id: EventId
  readonly atUs: number
  readonly client: string
  readonly line: number
}

/** The outcome of an `@expect` on `line`. `actual` is the start of the reply, on one line. */
export interface Expectation extends Noted {
  readonly commandLine: number
  readonly expected: string
  readonly actual: string
  readonly isMet: boolean
}

/** A reply to the command on `line`, or a message that the subscription on `line` brought. */
export interface ScriptReply extends Noted {
  /** As `redis-cli --no-raw` prints it. */
  readonly text: string
  readonly isPush: boolean
  /** The latest line to have run when it came: the PUBLISH of a message, the push that released a blocked pop. */
  readonly causeLine: number
  readonly sentUs: number
  /** The outcomes of the `@expect` lines that check it. */
  readonly expectations: readonly Expectation[]
}

export type HaltCause = 'blocked' | 'too-long' | 'silent' | 'too-much-output' | 'no-failover' | 'no-sync'

/** Because of the command or the `@await` on `line`, the run ended at `stoppedLine`. */
export interface Halt extends Noted {
  readonly cause: HaltCause
  readonly stoppedLine: number
}

function read<Fact extends Noted>(trace: Trace, name: string): Fact[] {
  return trace
    .facts(name)
    .map(({ id, atUs, lane, detail }) => ({ ...detail, id, atUs, client: lane }) as unknown as Fact)
}

export function scriptCommands(trace: Trace): (Noted & { readonly text: string })[] {
  return read(trace, 'sent')
}

export function scriptExpectations(trace: Trace): Expectation[] {
  return read(trace, 'expect')
}

/** The `@await` lines that came true. `node` is the new master of a failover. */
export function scriptAwaits(
  trace: Trace,
): (Noted & { readonly what: 'failover' | 'sync'; readonly node: string; readonly waitedMs: number })[] {
  return read(trace, 'awaited')
}

export function scriptHalt(trace: Trace): Halt | undefined {
  return read<Halt>(trace, 'halt')[0]
}

/** The commands that were still blocked when the script had no more lines. */
export function scriptUnanswered(trace: Trace): Noted[] {
  return read(trace, 'unanswered')
}

/** One for each exchange of the run, in the same order. */
export function repliesAsTheyCame(trace: Trace): ScriptReply[] {
  const checks = new Map<number, Expectation[]>()
  for (const expectation of scriptExpectations(trace)) {
    const { commandLine } = expectation
    if (!checks.has(commandLine)) checks.set(commandLine, [])
    checks.get(commandLine)!.push(expectation)
  }
  return read<ScriptReply>(trace, 'reply').map((reply) => ({
    ...reply,
    expectations: (!reply.isPush && checks.get(reply.line)) || [],
  }))
}

/** In order of arrival, but a command's own reply comes before what it made the server send to others. */
export function scriptReplies(trace: Trace): ScriptReply[] {
  const rank = ({ line, causeLine, isPush }: ScriptReply): number => Number(isPush || line !== causeLine)
  return repliesAsTheyCame(trace).sort(
    (one, other) => one.causeLine - other.causeLine || rank(one) - rank(other),
  )
}

/** The items of a printed reply, however nested, without their numbering, types and quotes. */
export function itemsOf(printed: string): string[] {
  return printed
    .split('\n')
    .map((line) => line.replace(/^( *\d+\) )*(\(integer\) )?/, '').replace(/^"(.*)"$/, '$1'))
}
