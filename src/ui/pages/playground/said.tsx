import { useMemo, type ReactNode } from 'react'
import { SAID, scriptFacts } from '../../../scenario/script/replies.ts'
import { momentOf, type Stop } from '../../../scenario/script/stops.ts'
import { useCursorUs } from '../../panels/transport/cursor.ts'
import type { RunView } from '../../run-view.ts'

interface Props {
  readonly run: RunView
  /** Where stepping halts. Just before a fault, that is a moment earlier than the trace has it. */
  readonly stops?: readonly Stop[]
  /** Several lines may share an instant, so while the caret leads, it decides. */
  readonly caretLine?: number
}

/** What a script's author last said with `@say`. A script that says nothing gets no room for it. */
export function Said({ run, stops, caretLine }: Props): ReactNode {
  const cursorUs = useCursorUs(run)
  const all = useMemo(
    () =>
      scriptFacts(run.trace, SAID).map((said) =>
        stops ? { ...said, atUs: momentOf(stops, said.line) } : said,
      ),
    [run, stops],
  )
  if (all.length === 0) return null
  const reached = all.filter(({ line, atUs }) =>
    caretLine === undefined ? atUs <= cursorUs : line <= caretLine,
  )
  const latest = reached.filter(({ atUs }) => atUs === reached.at(-1)!.atUs)
  return <p className="said">{latest.length > 0 && <q>{latest.map(({ text }) => text).join(' ')}</q>}</p>
}
