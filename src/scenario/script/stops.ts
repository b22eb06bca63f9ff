import { namesIn } from '../../faults/fault-state.ts'
import type { Fault } from '../../faults/fault.ts'
import { countLeading, type Trace } from '../../trace/trace.ts'
import { AWAITED, HALT, SAID, scriptFacts, scriptReplies, SENT } from './replies.ts'
import type { Script, Step } from './script.ts'

/** The moment at which a line has done its work, and the next has done none. */
export interface Stop {
  readonly line: number
  readonly atUs: number
}

/** When a line began its work, and when it was done. */
interface Turn {
  readonly fromUs: number
  readonly toUs: number
}

/** A command is done when its reply is back, or, if other lines ran while it was blocked, when it reached the node. */
function commandTurns(trace: Trace): Map<number, Turn> {
  const turns = new Map<number, Turn>()
  for (const { line, client, atUs } of scriptFacts(trace, SENT)) {
    const ids = trace.ids('command', client)
    const sent = ids[trace.countBegunBy(ids, atUs - 1)]
    turns.set(line, { fromUs: atUs, toUs: sent === undefined ? atUs : trace.data.columns.endUs[sent]! })
  }
  for (const { line, causeLine, isPush, sentUs, atUs } of scriptReplies(trace))
    if (!isPush && line === causeLine) turns.set(line, { fromUs: sentUs, toUs: atUs })
  return turns
}

function isSame(fault: Fault, other: Fault): boolean {
  return fault.kind === other.kind && namesIn(fault)[0] === namesIn(other)[0]
}

/** By line, for all that left a mark in the trace. A sleep leaves none, nor does a fault on a node that has shut down. */
function turnsOf(steps: readonly Step[], trace: Trace): Map<number, Turn> {
  const turns = commandTurns(trace)
  for (const { line, atUs, waitedMs } of scriptFacts(trace, AWAITED))
    turns.set(line, { fromUs: atUs - Math.round(waitedMs * 1000), toUs: atUs })
  for (const { line, atUs } of scriptFacts(trace, SAID)) turns.set(line, { fromUs: atUs, toUs: atUs })
  const faultSteps = steps.filter((step) => step.kind === 'fault')
  // The address may add faults of its own.
  const faults = trace
    .all('fault')
    .filter(
      ({ detail }) => !('isShutdown' in detail) && faultSteps.some(({ fault }) => isSame(fault, detail)),
    )
  for (const { line, fault } of faultSteps) {
    if (!faults[0] || !isSame(fault, faults[0].detail)) continue
    const { atUs } = faults.shift()!
    turns.set(line, { fromUs: atUs, toUs: atUs })
  }
  return turns
}

/** One for each command, sleep, wait, fault and `@say` that ran, in order. */
export function stopsOf(script: Script, trace: Trace): Stop[] {
  const halt = scriptFacts(trace, HALT)[0]
  const steps = script.steps.filter(
    ({ kind, line }) => kind !== 'expect' && line <= (halt?.stoppedLine ?? line),
  )
  const turns = turnsOf(steps, trace)
  const { endUs } = trace.data
  // After these lines, the script may have gone on to wait for a client that was blocked.
  const heldUp = new Set(scriptReplies(trace).flatMap(({ isPush, causeLine }) => (isPush ? [] : [causeLine])))
  let reachedUs = 0
  const stops = steps.map((step) => {
    if (step.kind === 'sleep') reachedUs += Math.round(step.ms * 1000)
    else reachedUs = Math.max(reachedUs, turns.get(step.line)?.toUs ?? (step.kind === 'await' ? endUs : 0))
    return { line: step.line, atUs: Math.min(reachedUs, endUs) }
  })

  let nextStartUs = halt ? 0 : endUs
  let nextFaultUs = Infinity
  for (let index = steps.length - 1; index >= 0; index--) {
    const step = steps[index]!
    const stop = stops[index]!
    const turn = turns.get(step.line)
    if (step.kind === 'sleep') {
      // It may have begun late, as when a restarted node first had to rejoin. So it ends as the next line begins.
      if (!heldUp.has(step.line)) stop.atUs = Math.max(stop.atUs, nextStartUs)
      nextStartUs = stop.atUs - Math.round(step.ms * 1000)
    } else nextStartUs = turn?.fromUs ?? nextStartUs
    // A fault takes no time, so the lines before it end a moment early.
    if (step.kind === 'fault' && turn) nextFaultUs = stop.atUs
    else if (stop.atUs === nextFaultUs && stop.atUs > 0) stop.atUs--
  }
  return stops
}

export function momentOf(stops: readonly Stop[], line: number): number {
  return stops[countLeading(stops.length, (index) => stops[index]!.line <= line) - 1]?.atUs ?? 0
}

/** The line that is under way at `atUs`, or that ends then. */
export function lineAt(stops: readonly Stop[], atUs: number): number | undefined {
  if (atUs === 0) return undefined
  return (stops[countLeading(stops.length, (index) => stops[index]!.atUs < atUs)] ?? stops.at(-1))?.line
}
