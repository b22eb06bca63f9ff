import { formatFault } from '../faults/notation.ts'
import type { Cue, Cues, Mark, Staged } from '../own-code/cues.ts'
import type { Plan } from '../scenario/plan.ts'
import { cause } from '../scenario/text/cause.ts'
import { formatValue } from '../scenario/text/phrase.ts'
import type { Wording } from '../scenario/text/wording.ts'
import type { Trace } from '../trace/trace.ts'

const MOST_TOLD_MARKS = 3

/** Why the model's run of a user's file leaves nothing to compare, if it does. */
export function modelRefusalIn(trace: Trace): Wording | undefined {
  const refused = [...trace.all('command'), ...trace.all('lookup')].find(
    ({ reply, text }) => reply === 'error' && text.includes('not modelled by Faultline'),
  )
  return refused && cause('model-refuses-code', { client: refused.peer, reply: refused.text })
}

/** What was on its way at each fault. Two runs that differ in this were not struck alike. */
export function windowsOf({ faults }: Cues): string {
  return faults.map(({ marks }) => marks.flatMap(({ id, isHeld }) => (isHeld ? [id] : [])).sort()).join(';')
}

function tellMark({ step, nth, isHeld, delayUs }: Mark): string {
  const when = `${formatValue('delayMs', delayUs / 1000)} after`
  const own = (thing: string): string => `${step.client}'s ${thing} no. ${nth}`
  switch (step.kind) {
    case 'open':
      return isHeld
        ? `while ${own('connection')} was kept from opening`
        : `${when} ${own('connection')} opened`
    case 'send':
      return isHeld ? `while ${own(step.command)} was held back` : `${when} ${own(step.command)} was sent`
    case 'reply':
      return isHeld
        ? `when ${own(step.command)} had run and its reply was held back`
        : `${when} ${own(step.command)} was answered`
    case 'push':
      return isHeld ? `while ${own('pushed message')} was held back` : `${when} ${own('pushed message')} came`
    default:
      return `${when} ${own(`${step.kind} "${step.name}"`)}`
  }
}

function tellCue({ marks, unreplicated }: Cue, { realMs, isOnCue }: Staged): string {
  const at = `at ${formatValue('atMs', realMs)}`
  if (marks.length === 0) return `${at}, by the clock.`
  const held = marks.filter(({ isHeld }) => isHeld)
  const told = (held.length > 0 ? held : marks).map(tellMark)
  const more = told.length > MOST_TOLD_MARKS ? [`${told.length - MOST_TOLD_MARKS} more such`] : []
  const moment = [...told.slice(0, MOST_TOLD_MARKS), ...more].join(', and ')
  if (!isOnCue) return `${at}, OFF ITS CUE. It was to come ${moment}, but the real run had gone another way.`
  return `${at}, ${moment}.${unreplicated.length > 0 ? ' The last write was kept from the replicas that it had not reached.' : ''}`
}

/** Says what was done to the real run, to make it meet the faults as the model's did. */
export function tellStaging({ faults = [] }: Plan, cues: Cues, staged: readonly Staged[]): string[] {
  const lines = staged.map((each, index) => {
    const cue = cues.faults[index]!
    const names = faults.filter(({ atMs }) => atMs === cue.atMs).map(formatFault)
    return `${names.join(' and ')} came ${tellCue(cue, each)}`
  })
  if (cues.follows.size === 0) return lines
  return [
    ...lines,
    "Clients that raced to a server went in the model's order, for as long as the two runs kept in step.",
  ]
}
