import { scriptReplies, SENT, type ScriptReply } from '../../../scenario/script/replies.ts'
import { stopsOf, type Stop } from '../../../scenario/script/stops.ts'
import { planOf } from '../../../scenario/setup.ts'
import { oncePer } from '../../parts/look-ups.ts'
import type { RunView } from '../../run-view.ts'

/** A line that ran. Its `@expect` lines are with its replies. */
interface ScriptRow extends Stop {
  readonly text: string
  readonly startsGroup: boolean
  readonly replies: readonly ScriptReply[]
}

export function sourceOf({ setup: { scenario } }: RunView): string {
  return scenario.picture.kind === 'recipe' ? scenario.picture.source : ''
}

export function isAboutMessages(run: RunView): boolean {
  return /\bP?SUBSCRIBE\b/.test(sourceOf(run))
}

/** When the latest command left. An older change, if it were marked, would look like that command's answer. */
export function sentUsAt({ trace }: RunView, cursorUs: number): number {
  return trace.facts(SENT).findLast(({ atUs }) => atUs < cursorUs)?.atUs ?? 0
}

export const rowsOf = oncePer((run: RunView): ScriptRow[] => {
  const lines = sourceOf(run).split('\n')
  const replies = scriptReplies(run.trace).filter(({ isPush }) => !isPush)
  return stopsOf(planOf(run.setup).script!, run.trace).map((stop) => ({
    ...stop,
    text: lines[stop.line - 1]!,
    startsGroup: lines[stop.line - 2] === '',
    replies: replies.filter(({ line }) => line === stop.line),
  }))
})
