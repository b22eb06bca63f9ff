import { memo, useContext, useMemo, type ReactNode } from 'react'
import { InputError } from '../../../scenario/input-error.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { parseZoom } from '../../address/address.ts'
import { useView, ViewOfRun, viewsOf, ViewSwitch, type ViewKind } from '../../panels/access/views.tsx'
import { useShows } from '../embed/embed-frame.tsx'
import { Boundary } from '../frame/boundary.tsx'
import { loadPicture, type PictureKind, type PictureKit } from '../../pictures/index.ts'
import { isOfProcesses, type RunView } from '../../run-view.ts'
import { seek, usePage } from '../../store.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { readTimeUs, useCursorUs } from '../../panels/transport/cursor.ts'
import { KeyLegend, Transport } from '../../panels/transport/transport.tsx'
import { useLoaded } from '../../parts/use-loaded.ts'
import { Caption } from './story.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

interface PlayerProps {
  readonly kit: PictureKit
  readonly run: RunView
  readonly other?: RunView
}

function PictureAtCursor({ kit, run, other }: PlayerProps): ReactNode {
  return <kit.Picture run={run} other={other} cursorUs={useCursorUs(run)} onSeek={seek} />
}

/** The run is still worth showing when the address names a moment, a view or a zoom that it does not have. */
function NotInRun({ run, kind }: { run: RunView; kind: PictureKind }): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  const message = usePage(({ address: { view }, t, zoom }) => {
    const views: string[] = viewsOf(kind)
    if (view !== undefined && !views.includes(view))
      return fill(text.badView, { view, allowed: views.join(', ') })
    if (zoom !== undefined && !((parseZoom(zoom)?.fromUs ?? Infinity) < run.trace.data.endUs))
      return fill(text.badZoom, { zoom, end: String(run.trace.data.endUs / 1000) })
    const atUs = t === undefined ? undefined : readTimeUs(run, t)
    return atUs instanceof InputError && fill(text.badTime, { reason: atUs.messageIn(language) })
  })
  return (
    message && (
      <p className="notice" role="alert">
        {message}
      </p>
    )
  )
}

export const Player = memo(function Player({
  kit,
  run,
  other,
  view,
}: PlayerProps & { view: ViewKind }): ReactNode {
  const text = useText({ en, zh })
  const pacing = useMemo(() => kit.pacingOf(run), [kit, run])
  const shows = useShows()
  const { sampledFromUs } = run.trace.data
  return (
    <>
      {shows('picture') && (
        <ViewOfRun view={view} run={run}>
          <PictureAtCursor kit={kit} run={run} other={other} />
        </ViewOfRun>
      )}
      {sampledFromUs !== null && (
        <p className="notice">
          {fill(text.sampled, { fromMs: sampledFromUs / 1000 })}
          {run.judgement.verdict !== 'unknown' && text.countsAll}
        </p>
      )}
      <div className="picture-controls">
        {/* Hidden, it still plays the run for an embed's host. */}
        <div hidden={!shows('controls')}>
          <Transport run={run} pacing={pacing} />
        </div>
        {shows('caption') && <Caption run={run} />}
      </div>
      <KeyLegend />
    </>
  )
})

interface Props {
  readonly kind: PictureKind
  readonly run?: RunView
  readonly other?: RunView
  /** How far the wanted run has come, while it is under way. */
  readonly simulatedMs?: number
  readonly children: ReactNode
}

export function PictureCard({ kind, run, other, simulatedMs, children }: Props): ReactNode {
  const text = useText({ en, zh })
  const view = useView(kind)
  const isOwn = run && isOfProcesses(run) && view !== 'cluster'
  const kit = useLoaded(loadPicture, isOwn ? 'ownCode' : view === 'events' ? kind : view)
  const hasPicture = useShows()('picture')
  return (
    <section className="card picture" data-bare={hasPicture ? undefined : ''}>
      {hasPicture && <ViewSwitch kind={kind} run={run} />}
      {simulatedMs !== undefined && (
        <output className="picture-progress" aria-live="off">
          {simulatedMs > 0 ? fill(text.progress, { simulatedMs }) : text.running}
        </output>
      )}
      {run && simulatedMs === undefined && <NotInRun run={run} kind={kind} />}
      <Boundary key={view} resetKey={run}>
        {run && kit && <Player kit={kit} run={run} other={other} view={view} />}
      </Boundary>
      {children}
    </section>
  )
}
