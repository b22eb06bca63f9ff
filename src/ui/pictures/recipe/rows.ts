import { scriptReplies, SENT, type ScriptReply } from '../../../scenario/script/replies.ts'
import { stopsOf, type Stop } from '../../../scenario/script/stops.ts'
import type { Step } from '../../../scenario/script/script.ts'
import { planOf, scriptOf } from '../../../scenario/setup.ts'
import { oncePer } from '../../parts/look-ups.ts'
import type { Framing, RunView } from '../../run-view.ts'

/** A line that ran. Its `@expect` lines are with its replies. */
interface ScriptRow extends Stop {
  readonly step: Step
  readonly text: string
  readonly startsGroup: boolean
  readonly replies: readonly ScriptReply[]
}

export function isAboutMessages(run: RunView): boolean {
  return /\bP?SUBSCRIBE\b/.test(scriptOf(run.setup)!)
}

/** When the latest command left. An older change, if it were marked, would look like that command's answer. */
export function sentUsAt({ trace }: RunView, cursorUs: number): number {
  return trace.facts(SENT).findLast(({ atUs }) => atUs < cursorUs)?.atUs ?? 0
}

const allRowsOf = oncePer((run: RunView): ScriptRow[] => {
  const lines = scriptOf(run.setup)!.split('\n')
  const replies = scriptReplies(run.trace).filter(({ isPush }) => !isPush)
  const script = planOf(run.setup).script!
  const steps = new Map(script.steps.map((step) => [step.line, step]))
  return stopsOf(script, run.trace).map((stop) => ({
    ...stop,
    step: steps.get(stop.line)!,
    text: lines[stop.line - 1]!,
    startsGroup: lines[stop.line - 2] === '',
    replies: replies.filter(({ line }) => line === stop.line),
  }))
})

/** A figure has the lines that end within its stretch. Its prose does what a `@say` would. */
export function rowsOf(run: RunView, framing?: Framing): ScriptRow[] {
  const rows = allRowsOf(run)
  if (!framing) return rows
  return rows.filter(
    ({ step, atUs }) => step.kind !== 'say' && atUs >= framing.fromUs && atUs <= framing.toUs,
  )
}
