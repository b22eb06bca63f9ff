import { useMemo, useState, type MouseEvent, type ReactNode } from 'react'
import { about } from '../../../../course/topics.ts'
import { FaultMarks } from '../../../panels/faults/fault-marks.tsx'
import { useWidthPx } from '../../../parts/use-width.ts'
import type { Framing } from '../../../run-view.ts'
import { useText } from '../../../text/language.ts'
import { TimeAxis } from '../input/time-axis.tsx'
import { LaneHeadings } from '../lane-headings.tsx'
import { createMeasure } from '../layers/labels.ts'
import { yOfFault } from '../layers/rows.ts'
import { Plate, Tips } from '../picture.tsx'
import type { Viewport } from '../scene/axis.ts'
import { frameScene } from '../scene/frame.ts'
import { sceneOf } from '../scene/scene.ts'
import { en } from '../text.en.ts'
import { zh } from '../text.zh.ts'
import type { TimelineProps } from '../timeline.tsx'
import { layOutFrame } from './frame-layout.ts'
import { reveal, ticksBy } from './reveal.ts'
import { en as wordsEn } from './text.en.ts'
import { zh as wordsZh } from './text.zh.ts'
import './framed.css'

/** As framed.css has it. */
const CODE_PX = 12

/** The timeline as a lesson's figure: some lanes, one stretch, and no tools. */
export function FramedTimeline({
  run,
  cursorUs,
  onSeek,
  overlay,
  framing,
}: TimelineProps & { framing: Framing }): ReactNode {
  const text = useText({ en, zh })
  const words = useText({ en: wordsEn, zh: wordsZh })
  const scene = frameScene(run, overlay?.scene ?? sceneOf(run), framing)
  const [measure] = useState(() => createMeasure(CODE_PX))
  const [plotRef, widthPx] = useWidthPx<HTMLDivElement>()
  const framed = useMemo(
    () => (widthPx > 0 ? layOutFrame({ run, scene, text, words, overlay, widthPx }, measure) : undefined),
    [run, scene, text, words, overlay, widthPx, measure],
  )
  const shownUs = Math.max(framing.fromUs, Math.min(framing.toUs, cursorUs))
  const seek = ({ target, currentTarget, clientX }: MouseEvent): void => {
    if (!framed || (target as Element).closest('.fault-mark')) return
    onSeek(Math.round(framed.sheet.view.usAt(clientX - currentTarget.getBoundingClientRect().left)))
  }
  const plot = ({ sheet, layout }: NonNullable<typeof framed>): ReactNode => {
    const { view, rows } = sheet
    const shown = framing.hidesFuture ? reveal(layout, view, shownUs, measure) : layout
    // A handle that lies off the picture is not drawn.
    const xAt = (atUs: number): number => (framing.hidesFuture && atUs > shownUs ? Infinity : view.xAt(atUs))
    return (
      <>
        <div className="timeline-cursor" style={{ translate: `${view.xAt(shownUs)}px` }} />
        <Tips sheet={sheet}>
          <Plate sheet={sheet} layout={shown} name={text.title}>
            {shown.labels.map(
              ({ pole, colour, topics = [] }, index) =>
                pole && (
                  <path
                    key={index}
                    className="timeline-pole"
                    d={pole}
                    stroke={colour}
                    {...about(...topics)}
                  />
                ),
            )}
          </Plate>
        </Tips>
        <FaultMarks {...view} xAt={xAt} yOf={(fault) => yOfFault(rows, fault)} />
      </>
    )
  }
  const axis = (view: Viewport): ReactNode => {
    const untilUs = framing.hidesFuture ? shownUs : framing.toUs
    const compressed = scene.axis.compressed.filter(({ toUs }) => toUs <= untilUs)
    return (
      <TimeAxis
        sheet={{ view, scene: { ...scene, axis: { ...scene.axis, compressed } } }}
        measure={measure}
        timesUs={ticksBy(view, scene.isDense, untilUs)}
        cursorUs={shownUs}
        onSeek={onSeek}
      />
    )
  }
  return (
    <div className="timeline is-framed">
      <div className="timeline-grid">
        {framed ? <LaneHeadings sheet={framed.sheet} cursorUs={shownUs} /> : <span />}
        {/* The figure's own buttons do the same from the keyboard. */}
        <div ref={plotRef} className="timeline-plot" role="presentation" onClick={seek}>
          {framed && plot(framed)}
        </div>
        <span className="timeline-scale">{scene.isDense ? text.evenTime : text.unevenTime}</span>
        {framed && axis(framed.sheet.view)}
      </div>
    </div>
  )
}
