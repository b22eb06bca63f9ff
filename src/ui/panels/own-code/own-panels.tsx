import './own-panels.css'
import { memo, useLayoutEffect, useRef, type ReactNode } from 'react'
import { PRINTED } from '../../../own-code/facts.ts'
import { useShows } from '../../pages/embed/embed-frame.tsx'
import { KeysAndConsole, PanelCard } from '../../pages/scenario/panels.tsx'
import { Story } from '../../pages/scenario/story.tsx'
import type { RunView } from '../../run-view.ts'
import { useText } from '../../text/language.ts'
import { Keys } from '../keys/keys.tsx'
import { Topology } from '../../pictures/cluster/cluster-picture.tsx'
import { useBeatUs } from '../transport/cursor.ts'
import { Output } from './output.tsx'
import { OwnSource } from './own-source.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

/** Such a story can be far longer than the picture beside it, so it scrolls to the current beat. */
export function OwnStory({ run }: { run: RunView }): ReactNode {
  const box = useRef<HTMLDivElement>(null)
  const beatUs = useBeatUs(run)
  useLayoutEffect(() => {
    const scroller = box.current!
    const beat = [...scroller.querySelectorAll<HTMLElement>('[aria-current]')].at(-1)
    if (!beat) return
    const leastPx = beat.offsetTop + beat.offsetHeight - scroller.clientHeight
    scroller.scrollTop = Math.min(beat.offsetTop, Math.max(leastPx, scroller.scrollTop))
  }, [run, beatUs])
  return (
    <div ref={box} className="own-story">
      <Story run={run} />
    </div>
  )
}

interface Props {
  readonly run: RunView
  /** A real run shows no keys or roles. */
  readonly hasStates: boolean
  /** A console replays the run, which takes its code. */
  readonly hasConsole?: boolean
  /** False where an editor shows the code. */
  readonly hasCode?: boolean
}

/** The panels of a run of a user's own code, wherever the run came from. */
export const OwnPanels = memo(function OwnPanels(props: Props): ReactNode {
  const { run, hasStates, hasConsole, hasCode = true } = props
  const text = useText({ en, zh })
  const shows = useShows()
  return (
    <div className="panels own-panels">
      {hasCode && shows('code') && <PanelCard name="code" heading={text.code} Panel={OwnSource} run={run} />}
      {shows('code') && run.trace.facts(PRINTED).length > 0 && (
        <PanelCard name="output" heading={text.output} Panel={Output} run={run} />
      )}
      {hasStates && shows('topology') && <PanelCard name="topology" Panel={Topology} run={run} />}
      {hasStates && shows('keys') && (
        <PanelCard name="keys" Panel={hasConsole ? KeysAndConsole : Keys} run={run} />
      )}
    </div>
  )
})
