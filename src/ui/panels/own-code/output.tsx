import { useLayoutEffect, useRef, type ReactNode } from 'react'
import { PRINTED } from '../../../own-code/facts.ts'
import { fill, formatMs } from '../../../scenario/text/phrase.ts'
import { countLeading } from '../../../trace/trace.ts'
import type { PanelProps } from '../../run-view.ts'
import { seek } from '../../store.ts'
import { useText } from '../../text/language.ts'
import { laneColour } from '../../theme/lane-colour.ts'
import { reveal } from '../code/code.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const MOST_ENTRIES = 200

/** What the processes printed, scrolled to the cursor. What is yet to come is dimmed. */
export function Output({ run: { trace }, cursorUs }: PanelProps): ReactNode {
  const text = useText({ en, zh })
  const all = trace.facts(PRINTED)
  const reached = countLeading(all.length, (index) => all[index]!.atUs <= cursorUs)
  const first = Math.max(0, Math.min(all.length - MOST_ENTRIES, reached - MOST_ENTRIES / 2))
  const shown = all.slice(first, first + MOST_ENTRIES)
  const box = useRef<HTMLDivElement>(null)
  const latest = String(all[Math.max(0, reached - 1)]?.id)
  useLayoutEffect(() => reveal(box.current!, [latest]), [latest])

  return (
    <div className="code">
      <div
        ref={box}
        className="code-listing own-output"
        role="region"
        aria-label={text.outputList}
        tabIndex={0}
      >
        {shown.map(({ id, lane, atUs, detail }, index) => (
          <div
            key={id}
            data-place={id}
            data-later={atUs > cursorUs || undefined}
            aria-current={first + index === reached - 1 || undefined}
          >
            <button type="button" className="link-button" tabIndex={-1} onClick={() => seek(atUs)}>
              {formatMs(atUs / 1000)}
            </button>
            <b style={{ color: laneColour(trace, lane) }}>{lane}</b>
            {detail.isError && <i>{text.standardError}</i>}
            <samp>{detail.text.trimEnd()}</samp>
          </div>
        ))}
      </div>
      {shown.length < all.length && (
        <p className="own-aside">
          {fill(text.someOutput, { from: first + 1, to: first + shown.length, count: all.length })}
        </p>
      )}
    </div>
  )
}
