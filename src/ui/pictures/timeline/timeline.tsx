import { range } from 'd3-array'
import { lazy, Suspense, useMemo, useState, type ReactNode } from 'react'
import { FaultMarks } from '../../panels/faults/fault-marks.tsx'
import { openingUs } from '../../panels/transport/cursor.ts'
import type { Framing, Pacing, PictureProps, RunView } from '../../run-view.ts'
import { setZoom, usePage } from '../../store.ts'
import { useText } from '../../text/language.ts'
import { useWidthPx } from '../../parts/use-width.ts'
import type { PictureKit } from '../index.ts'
import { createMeasure } from './layers/labels.ts'
import { LaneHeadings } from './lane-headings.tsx'
import { Picture } from './picture.tsx'
import { arrangeRows, yOfFault } from './layers/rows.ts'
import type { Overlay } from './layers/sheet.ts'
import { frameScene } from './scene/frame.ts'
import { CHATTER_KINDS, sceneOf } from './scene/scene.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { TimeAxis } from './input/time-axis.tsx'
import { useZoom, ZoomButtons } from './input/zoom.tsx'
import './marks.css'
import './timeline.css'

export interface TimelineProps extends PictureProps {
  readonly overlay?: Overlay
}

// Only lessons need it, and an embed is the lighter without.
const FramedTimeline = lazy(async () => ({
  default: (await import('./framed/framed-timeline.tsx')).FramedTimeline,
}))

export function Timeline({ framing, ...props }: TimelineProps): ReactNode {
  if (!framing) return <WholeTimeline {...props} />
  return (
    <Suspense>
      <FramedTimeline {...props} framing={framing} />
    </Suspense>
  )
}

function WholeTimeline({ run, cursorUs, onSeek, overlay }: TimelineProps): ReactNode {
  const text = useText({ en, zh })
  const scene = overlay?.scene ?? sceneOf(run)
  const [showsChatter, setShowsChatter] = useState(false)
  const [areSentinelsApart, setAreSentinelsApart] = useState(false)
  const [measure] = useState(() => createMeasure())
  const [plotRef, widthPx] = useWidthPx<HTMLDivElement>()
  const kept = { zoom: usePage(({ zoom }) => zoom), onZoom: setZoom }
  const onTap = (atUs: number): void => onSeek(Math.min(run.trace.data.endUs, atUs))
  const zooming = useZoom(plotRef, scene.axis, widthPx, cursorUs, onTap, kept)
  const { view } = zooming
  const sheet = useMemo(() => {
    const rows = arrangeRows(run.trace.data.lanes, areSentinelsApart)
    return { run, scene, view, rows: overlay?.spaceRows(rows) ?? rows, text, showsChatter, overlay }
  }, [run, scene, view, text, showsChatter, areSentinelsApart, overlay])
  const atCursor = { translate: `${Math.max(-widthPx, Math.min(widthPx + 4, view.xAt(cursorUs)))}px` }

  return (
    <div className="timeline">
      <div className="timeline-grid">
        <LaneHeadings
          sheet={sheet}
          cursorUs={cursorUs}
          onToggleSentinels={() => setAreSentinelsApart(!areSentinelsApart)}
        />
        <div
          ref={plotRef}
          className={`timeline-plot${view.isZoomed ? ' is-zoomed' : ''}`}
          style={{ height: sheet.rows.heightPx }}
        >
          <div className="timeline-cursor" style={atCursor} />
          {widthPx > 0 && <Picture sheet={sheet} measure={measure} />}
          {/* What went wrong often lasts beyond the moment that it began, and must not fade as the page opens. */}
          {cursorUs < openingUs(run) && <div className="timeline-future" style={atCursor} />}
          <FaultMarks {...view} yOf={(fault) => yOfFault(sheet.rows, fault)} />
        </div>
        <span className="timeline-scale">{scene.isDense ? text.evenTime : text.unevenTime}</span>
        {widthPx > 0 && <TimeAxis sheet={sheet} measure={measure} cursorUs={cursorUs} onSeek={onSeek} />}
      </div>
      <div className="timeline-tools">
        <span className="timeline-hint">{text.hint}</span>
        <span className="timeline-touch-hint">{text.touchHint}</span>
        {(overlay?.quiet[0] || CHATTER_KINDS.some((kind) => run.trace.ids(kind).length > 0)) && (
          <label>
            <input
              type="checkbox"
              checked={showsChatter}
              onChange={({ target }) => setShowsChatter(target.checked)}
            />
            {overlay?.chatterLabel ?? text.chatter}
          </label>
        )}
        <ZoomButtons zooming={zooming} isDense={scene.isDense} />
      </div>
    </div>
  )
}

/** Two moments nearer than this share of the axis look the same, and make one step. */
const LEAST_STEP = 0.012
const EVEN_STEPS = 50
const PLAY_MS = 20_000
const FRAMED_PLAY_MS = { least: 3000, aStop: 900 }

export function timelinePacing(run: RunView, framing?: Framing, scene = sceneOf(run)): Pacing {
  const { axis, momentsUs, isDense } = framing ? frameScene(run, scene, framing) : scene
  const { fromUs, toUs } = framing ?? { fromUs: 0, toUs: run.trace.data.endUs }
  const within = (atUs: number): number => Math.max(fromUs, Math.min(toUs, atUs))
  const usAt = (share: number): number => within(Math.round(axis.usAt(share)))
  const evenUs = isDense ? range(EVEN_STEPS).map((step) => usAt(step / EVEN_STEPS)) : []
  const stopsUs = [fromUs, toUs, ...run.judgement.story.map(({ atUs }) => within(atUs))]
  // Of moments that crowd together the last is kept, since all of them have happened by then.
  for (const atUs of [...momentsUs, ...evenUs].map(within).sort((one, other) => other - one)) {
    const share = axis.shareAt(atUs)
    if (stopsUs.every((stopUs) => Math.abs(axis.shareAt(stopUs) - share) >= LEAST_STEP)) stopsUs.push(atUs)
  }
  const distinctUs = [...new Set(stopsUs)].sort((one, other) => one - other)
  const { least, aStop } = FRAMED_PLAY_MS
  return {
    stopsUs: distinctUs,
    shareAt: (atUs) => axis.shareAt(within(atUs)),
    usAt,
    playMs: framing ? Math.min(PLAY_MS, least + aStop * distinctUs.length) : PLAY_MS,
  }
}

export const KIT: PictureKit = { Picture: Timeline, pacingOf: timelinePacing }
