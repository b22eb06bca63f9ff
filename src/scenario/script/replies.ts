import { PAST_LIMIT, type ModelLimit } from '../../resp/limits.ts'
import type { EventId } from '../../trace/events.ts'
import { factType, type FactType } from '../../trace/fact.ts'
import type { Trace } from '../../trace/trace.ts'

interface Noted {
  readonly id: EventId
  readonly atUs: number
  readonly client: string
}

export type HaltCause =
  'blocked' | 'too-long' | 'silent' | 'too-much-output' | 'no-failover' | 'no-sync' | ModelLimit

/** The script asked for more than Faultline allows, which is bad input and no finding. */
export function isPastLimit(cause: string | undefined): boolean {
  return cause === 'too-long' || cause === 'too-much-output' || (cause !== undefined && cause in PAST_LIMIT)
}

interface ExpectFields {
  readonly line: number
  readonly commandLine: number
  readonly expected: string
  /** The start of the reply, on one line. */
  readonly actual: string
  readonly isMet: boolean
}

interface ReplyFields {
  readonly line: number
  /** The latest line to have run when it came: the PUBLISH of a message, the push that released a blocked pop. */
  readonly causeLine: number
  /** As `redis-cli --no-raw` prints it. */
  readonly text: string
  readonly isPush: boolean
  readonly sentUs: number
  readonly isError: boolean
}

export const SENT = factType<{ line: number; text: string }>('sent')
/** A reply to the command on `line`, or a message that the subscription on `line` brought. */
export const REPLY = factType<ReplyFields>('reply')
export const EXPECT = factType<ExpectFields>('expect')
/** The author's own words, from a `@say`. */
export const SAID = factType<{ line: number; text: string }>('said')
/** An `@await` came true. `node` is the new master of a failover. */
export const AWAITED = factType<{ line: number; what: 'failover' | 'sync'; node: string; waitedMs: number }>(
  'awaited',
)
/** Because of the command or the `@await` on `line`, the run ended at `stoppedLine`. */
export const HALT = factType<{ cause: HaltCause; line: number; stoppedLine: number }>('halt')
/** The command was still blocked when the script had no more lines. */
export const UNANSWERED = factType<{ line: number }>('unanswered')
export const RUN_ID = factType<{ runId: string; restarts: number }>('run-id')

export type Expectation = Noted & ExpectFields

export interface ScriptReply extends Noted, ReplyFields {
  /** The outcomes of the `@expect` lines that check it. */
  readonly expectations: readonly Expectation[]
}

/** A script's facts of one type, each with its fields beside its place in the run. */
export function scriptFacts<Fields>(trace: Trace, type: FactType<Fields>): (Noted & Fields)[] {
  return trace.facts(type).map(({ id, atUs, lane, detail }) => ({ ...detail, id, atUs, client: lane }))
}

/** One for each exchange of the run, in the same order. */
export function repliesAsTheyCame(trace: Trace): ScriptReply[] {
  const checks = new Map<number, Expectation[]>()
  for (const expectation of scriptFacts(trace, EXPECT)) {
    const { commandLine } = expectation
    if (!checks.has(commandLine)) checks.set(commandLine, [])
    checks.get(commandLine)!.push(expectation)
  }
  return scriptFacts(trace, REPLY).map((reply) => ({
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
