import { select } from 'd3-selection'
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent } from 'd3-zoom'
import { useEffectEvent, useLayoutEffect, useMemo, useState, type RefObject } from 'react'
import type { Axis } from './axis.ts'
import { followFingers } from './fingers.ts'
import { viewOf, type View, type Zoom } from './view.ts'

const MOST_WHEEL_PX = 50
const FOLLOW_AT = 0.2

export interface Zooming {
  readonly view: View
  readonly canZoomIn: boolean
  readonly zoomBy: (factor: number) => void
  /** By a share of the picture's width, towards the run's end. */
  readonly panBy: (share: number) => void
  readonly fit: () => void
}

/** A plain wheel is left to scroll the page. */
function isForPicture(event: MouseEvent): boolean {
  if ((event.target as Element).closest('.fault-mark')) return false
  return event.type === 'wheel' ? event.ctrlKey || event.metaKey : event.button === 0
}

/** Zooms and pans an element along the axis, and keeps a moving cursor on screen. A new axis starts fitted. */
export function useZoom(
  ref: RefObject<HTMLElement | null>,
  axis: Axis,
  widthPx: number,
  cursorUs: number,
  onTap: (atUs: number) => void,
): Zooming {
  const [transform, setTransform] = useState<Zoom>(zoomIdentity)
  const behaviour = useMemo(() => {
    const extent: [[number, number], [number, number]] = [
      [0, 0],
      [widthPx, 1],
    ]
    return zoom<HTMLElement, unknown>()
      .extent(extent)
      .translateExtent(extent)
      .scaleExtent([1, axis.deepestZoom])
      .touchable(false)
      .filter(isForPicture)
      .wheelDelta(({ deltaY }) => -Math.max(-MOST_WHEEL_PX, Math.min(MOST_WHEEL_PX, deltaY)) / 70)
      .on('zoom', (event: D3ZoomEvent<HTMLElement, unknown>) => setTransform(event.transform))
  }, [axis, widthPx])

  const tap = useEffectEvent((xPx: number) => onTap(Math.round(viewOf(axis, widthPx, transform).usAt(xPx))))

  useLayoutEffect(() => {
    const element = ref.current!
    const target = select(element).call(behaviour)
    behaviour.transform(target, zoomIdentity)
    const move = (fromPx: number, toPx: number, factor: number): void => {
      behaviour.scaleBy(target, factor, [fromPx, 0])
      behaviour.translateBy(target, (toPx - fromPx) / zoomTransform(element).k, 0)
    }
    const listening = new AbortController()
    followFingers(element, { move, tap: (xPx) => tap(xPx) }, listening.signal)
    return () => {
      listening.abort()
      target.on('.zoom', null)
    }
  }, [ref, behaviour])

  useLayoutEffect(() => {
    const now = zoomTransform(ref.current!)
    const x = viewOf(axis, widthPx, now).xAt(cursorUs)
    if (now.k === 1 || (x >= 0 && x <= widthPx)) return
    const wantedX = widthPx * (x < 0 ? 1 - FOLLOW_AT : FOLLOW_AT)
    behaviour.translateBy(select(ref.current!), (wantedX - x) / now.k, 0)
  }, [ref, behaviour, axis, widthPx, cursorUs])

  const { k, x } = transform
  const view = useMemo(() => viewOf(axis, widthPx, { k, x }), [axis, widthPx, k, x])
  return {
    view,
    canZoomIn: k < axis.deepestZoom,
    zoomBy: (factor) => {
      const target = select(ref.current!)
      const cursorX = view.xAt(cursorUs)
      const isOnCursor = cursorX >= 0 && cursorX <= widthPx
      behaviour.scaleBy(target, factor, [isOnCursor ? cursorX : widthPx / 2, 0])
      if (!isOnCursor) return
      const now = zoomTransform(ref.current!)
      behaviour.translateBy(target, (widthPx / 2 - viewOf(axis, widthPx, now).xAt(cursorUs)) / now.k, 0)
    },
    panBy: (share) => behaviour.translateBy(select(ref.current!), (-share * widthPx) / k, 0),
    fit: () => behaviour.transform(select(ref.current!), zoomIdentity),
  }
}
