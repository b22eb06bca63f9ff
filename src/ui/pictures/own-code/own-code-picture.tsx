import './own-code.css'
import { useMemo, type MouseEvent, type ReactNode } from 'react'
import { NOTED, PRINTED } from '../../../own-code/facts.ts'
import type { PictureProps } from '../../run-view.ts'
import { useText } from '../../text/language.ts'
import type { PictureKit } from '../index.ts'
import { Timeline, timelinePacing } from '../timeline/timeline.tsx'
import { connectionsOf, isBroken } from './lives.ts'
import { overlayOf } from './overlay.ts'
import { ownSceneOf } from './scene.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

/** Only of the marks that this run has. */
function Legend({ run }: Pick<PictureProps, 'run'>): ReactNode {
  const { legend } = useText({ en, zh })
  const { trace } = run
  const connections = connectionsOf(trace)
  const marks = {
    open: connections.some(({ openUs }) => openUs !== undefined),
    dialling: connections.length > 0,
    broken: connections.some(isBroken),
    commands: ownSceneOf(run).folds.length > 0,
    hold: trace.ids('span').length > 0,
    note: trace.facts(NOTED).length > 0,
    printed: trace.facts(PRINTED).length > 0,
  }
  return (
    <ul className="own-legend" aria-label={legend.title}>
      {(Object.keys(marks) as (keyof typeof marks)[])
        .filter((mark) => marks[mark])
        .map((mark) => (
          <li key={mark}>
            <i data-mark={mark} aria-hidden /> {legend[mark]}
          </li>
        ))}
    </ul>
  )
}

function OwnCodePicture(props: PictureProps): ReactNode {
  const { run, onSeek } = props
  const words = useText({ en, zh })
  const overlay = useMemo(() => overlayOf(run, words), [run, words])
  // The table of events does the same from the keyboard.
  const pick = ({ target }: MouseEvent): void => {
    const atUs = (target as Element).closest('[data-at]')?.getAttribute('data-at')
    if (atUs) onSeek(Math.max(0, Number(atUs)))
  }
  if (props.framing) return <Timeline {...props} overlay={overlay} />
  return (
    <div className="own-timeline" role="presentation" onClick={pick}>
      <Timeline {...props} overlay={overlay} />
      <Legend run={run} />
    </div>
  )
}

export const KIT: PictureKit = {
  Picture: OwnCodePicture,
  pacingOf: (run, framing) => timelinePacing(run, framing, ownSceneOf(run)),
}
