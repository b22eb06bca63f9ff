import { memo, useContext, type ReactNode } from 'react'
import { isMessage } from '../../../../trace/trace.ts'
import { OutcomeMark } from '../../../parts/outcome-mark.tsx'
import { isOfProcesses, type RunView } from '../../../run-view.ts'
import { LanguageContext, useText } from '../../../text/language.ts'
import { Prose } from '../../../text/prose.tsx'
import { laneName } from '../../../pictures/timeline/scene/lanes.ts'
import { shorten } from '../../../pictures/timeline/layers/sheet.ts'
import { en as timelineEn } from '../../../pictures/timeline/text.en.ts'
import { zh as timelineZh } from '../../../pictures/timeline/text.zh.ts'
import { describeOwn } from '../../../pictures/own-code/describe.ts'
import { describe } from './describe.ts'
import type { EventRow, EventRows } from './rows.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const MOST_LETTERS = 240

export function toneOf(row: EventRow): 'violation' | 'story' | undefined {
  if ('beat' in row) return 'story'
  return 'isVerdict' in row || row.isEvidence ? 'violation' : undefined
}

function Flag({ children }: { children: string }): ReactNode {
  return (
    <b className="events-flag">
      <OutcomeMark mark="violated" /> {children}{' '}
    </b>
  )
}

/** All of a row but its time: who, to whom, and what. */
export const Cells = memo(function Cells({
  run,
  rows,
  index,
}: {
  run: RunView
  rows: EventRows
  index: number
}): ReactNode {
  const text = useText({ en, zh })
  const { names } = useText({ en: timelineEn, zh: timelineZh })
  const language = useContext(LanguageContext)
  const { trace, narrator } = run
  const row = rows.at(index)
  if (!('id' in row))
    return (
      <>
        <td colSpan={2}>{'beat' in row ? text.story : <Flag>{text.violation}</Flag>}</td>
        <td>
          <Prose>{'beat' in row ? narrator.say(row.beat) : narrator.title}</Prose>
        </td>
      </>
    )
  const event = trace.event(row.id)
  const { words, code, outcome } =
    (isOfProcesses(run) && describeOwn(trace, event, language)) || describe(event, language, narrator.nameOf)
  // The narrator says a fact better than its fields do.
  const isTold = event.kind === 'fact' && row.note !== undefined
  const nameOf = (lane: string): string =>
    laneName(
      trace.data.lanes.find(({ name }) => name === lane)!,
      names,
      narrator,
    )
  return (
    <>
      <td>{nameOf(event.lane)}</td>
      <td>{isMessage(event) && nameOf(event.peer)}</td>
      <td>
        {row.isEvidence && <Flag>{text.evidence}</Flag>}
        <span className="events-aside">{words}</span>{' '}
        {code && !isTold && <code>{shorten(code, MOST_LETTERS)}</code>}
        {outcome && ` · ${outcome}`}
        {row.note && (
          <b>
            {!isTold && ' · '}
            <Prose>{narrator.say(row.note)}</Prose>
          </b>
        )}
      </td>
    </>
  )
})
