import type { ReactNode } from 'react'
import { useText } from '../text/language.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import type { Zooming } from './use-zoom.ts'

export function ZoomButtons({ zooming, isDense }: { zooming: Zooming; isDense: boolean }): ReactNode {
  const text = useText({ en, zh })
  const { view, canZoomIn, zoomBy, fit } = zooming
  const zoomStep = isDense ? 5 : 2.5
  return (
    <>
      <button
        type="button"
        aria-label={text.zoomOut}
        aria-disabled={!view.isZoomed}
        onClick={() => zoomBy(1 / zoomStep)}
      >
        −
      </button>
      <button
        type="button"
        aria-label={text.zoomIn}
        aria-disabled={!canZoomIn}
        onClick={() => zoomBy(zoomStep)}
      >
        +
      </button>
      <button type="button" aria-disabled={!view.isZoomed} onClick={fit}>
        {text.fit}
      </button>
    </>
  )
}
