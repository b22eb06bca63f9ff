import './dialog.css'
import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState, type ReactNode } from 'react'
import { createPortal } from 'react-dom'
import { parseAddress, type Address } from '../../../address/address.ts'
import { urlOf } from '../../../address/location.ts'
import { useWidthPx } from '../../../parts/use-width.ts'
import type { RunChanges } from '../../../store.ts'
import { useText } from '../../../text/language.ts'
import { useCopy } from '../../frame/copy-button.tsx'
import type { HostNotice, ReadyNotice } from '../protocol.ts'
import { useFixedHeightPx } from './fixed-height.ts'
import { AddressFields, Choice, Tick } from './fields.tsx'
import { snippetOf } from './snippet.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

interface Props {
  readonly url: string
  readonly title: string
  readonly widthPx: number
  readonly heightPx: number
  readonly onReport: (report: HostNotice) => void
  /** A scenario's run is ready, which the user may have chosen inside the preview. */
  readonly onRun: (run: RunChanges) => void
}

/** The embed itself, laid out at the host's width and scaled down to the room there is. */
function Preview({ url, title, widthPx, heightPx, onReport, onRun }: Props): ReactNode {
  const frame = useRef<HTMLIFrameElement>(null)
  const [room, roomPx] = useWidthPx<HTMLDivElement>()
  const scale = Math.min(1, roomPx / widthPx)
  const hear = useEffectEvent(({ source, data }: MessageEvent<HostNotice>) => {
    if (source !== frame.current!.contentWindow) return
    onReport(data)
    // The frame's own address lags behind its run, and its link to the full page does not.
    const link = frame.current!.contentDocument?.querySelector<HTMLAnchorElement>('.scenario-head a')
    if (data.type !== 'ready' || !link) return
    const { variant, seed, params, faults, settings } = parseAddress(link.hash)
    onRun({ variant, seed, params, faults, settings })
  })
  useEffect(() => {
    const listening = new AbortController()
    addEventListener('message', (event) => hear(event), { signal: listening.signal })
    return () => listening.abort()
  }, [])
  return (
    <div ref={room}>
      <div className="embedding-frame" style={{ width: widthPx * scale, height: heightPx * scale }}>
        <iframe ref={frame} src={url} title={title} width={widthPx} height={heightPx} style={{ scale }} />
      </div>
    </div>
  )
}

const WIDTHS_PX = [320, 480, 700, 1000]
const USUAL_WIDTH_PX = 700
/** Until the preview has measured itself. */
const FIRST_HEIGHT_PX = 860
/** A frame of fixed height keeps room for other fonts, and for the moments between beats. */
const SPARE_PX = 40

export function EmbedDialog({ opened, onClose }: { opened: Address; onClose: () => void }): ReactNode {
  const text = useText({ en, zh })
  const dialog = useRef<HTMLDialogElement>(null)
  const [address, setAddress] = useState<Address>({ ...opened, panels: undefined, autoplay: undefined })
  // The preview is not loaded again for a choice that was made inside it.
  const [previewed, setPreviewed] = useState({ url: urlOf(address), serial: 0 })
  const [ready, setReady] = useState<ReadyNotice>()
  const [widthPx, setWidthPx] = useState(USUAL_WIDTH_PX)
  const [neededPx, setNeededPx] = useState(FIRST_HEIGHT_PX)
  const [resizes, setResizes] = useState(false)
  const url = urlOf(address)
  const fixedPx = useFixedHeightPx(address, widthPx, !resizes)
  const isMeasuring = !resizes && fixedPx === undefined
  const heightPx = resizes ? neededPx : (fixedPx ?? neededPx) + SPARE_PX
  const snippet = snippetOf({ url, title: document.title, heightPx, resizes })
  const { copied, status, copy } = useCopy()

  function hear(report: HostNotice): void {
    if (report.type === 'ready') setReady(report)
    if (report.type === 'height') setNeededPx(report.height)
  }

  function change(changes: Partial<Address>): void {
    setAddress({ ...address, ...changes })
    setPreviewed({ url: urlOf({ ...address, ...changes }), serial: previewed.serial + 1 })
  }

  function follow(run: RunChanges): void {
    if (urlOf({ ...address, ...run }) !== url)
      setAddress({ ...address, ...run, t: undefined, zoom: undefined })
  }

  useLayoutEffect(() => dialog.current!.showModal(), [])

  return createPortal(
    <dialog
      ref={dialog}
      className="embedding"
      aria-label={text.title}
      closedby="any"
      onClose={onClose}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <header>
        <h2>{text.title}</h2>
        <button className="button" onClick={() => dialog.current!.close()}>
          {text.close}
        </button>
      </header>
      <div className="embedding-options">
        <AddressFields opened={opened} address={address} ready={ready} onChange={change} />
        <Tick label={text.resizes} isOn={resizes} onChange={setResizes} />
        <Choice
          label={text.width}
          value={String(widthPx)}
          options={WIDTHS_PX.map((px) => [String(px), `${px} px`])}
          onChange={(px) => setWidthPx(Number(px))}
        />
        <textarea
          readOnly
          rows={5}
          aria-label={text.snippet}
          value={snippet}
          onFocus={({ target }) => target.select()}
        />
        <div className="embedding-copy">
          <button className="button primary" onClick={() => void copy(snippet)}>
            {text.copy}
          </button>
          <output>{copied === snippet ? status : isMeasuring && text.measuring}</output>
        </div>
      </div>
      <section className="embedding-preview" tabIndex={0} aria-label={text.preview}>
        <h3 className="card-heading">{text.preview}</h3>
        {/* A new frame for each address: a change of `src` would add to the page's history. */}
        <Preview
          key={previewed.serial}
          url={previewed.url}
          onRun={follow}
          title={text.preview}
          widthPx={widthPx}
          heightPx={heightPx}
          onReport={hear}
        />
      </section>
    </dialog>,
    document.body,
  )
}
