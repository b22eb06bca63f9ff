import { useContext, useLayoutEffect, useMemo, useState, type ReactNode } from 'react'
import { useWidthPx } from '../../parts/use-width.ts'
import type { PanelProps, RunView } from '../../run-view.ts'
import { LanguageContext } from '../../text/language.ts'
import { momentsIn, sampleEvenly } from './framed.ts'

const MOST_TRIED = 40
const STACKED = { gridArea: '1 / 1', minWidth: 0 }

interface SteadyProps extends PanelProps {
  /** The moments at which the drawing's height may change. It must stay the same function. */
  readonly changesUsOf: (run: RunView) => ArrayLike<number>
  readonly children: (atUs: number) => ReactNode
}

/** It draws the stretch's other moments too, measures them, and takes them away before they are painted. */
function Tallest({ run, cursorUs, framing, changesUsOf, children }: Required<SteadyProps>): ReactNode {
  const [ref, widthPx] = useWidthPx<HTMLDivElement>()
  const language = useContext(LanguageContext)
  const { fromUs, toUs } = framing
  const layout = [widthPx, language, framing.lanes, framing.parts].join(' ')
  const trial = useMemo(() => {
    const momentsUs = sampleEvenly(momentsIn({ fromUs, toUs }, changesUsOf(run)), MOST_TRIED)
    return { layout, momentsUs: [...new Set([fromUs, ...momentsUs, toUs])] }
  }, [run, fromUs, toUs, changesUsOf, layout])
  const [measured, setMeasured] = useState<{ trial: object; heightPx: number }>()
  useLayoutEffect(
    () => setMeasured({ trial, heightPx: Math.ceil(ref.current!.getBoundingClientRect().height) }),
    [ref, trial],
  )
  const minHeight = measured?.trial === trial ? measured.heightPx : undefined
  return (
    <div ref={ref} style={{ display: 'grid', minHeight }}>
      <div style={STACKED}>{children(cursorUs)}</div>
      {minHeight === undefined &&
        trial.momentsUs.map((atUs) => (
          <div key={atUs} style={STACKED}>
            {children(atUs)}
          </div>
        ))}
    </div>
  )
}

/** In a figure, a drawing keeps the room that its tallest moment needs, so that the page below it stands still. */
export function Steady({ framing, ...props }: SteadyProps): ReactNode {
  return framing ? <Tallest {...props} framing={framing} /> : props.children(props.cursorUs)
}
