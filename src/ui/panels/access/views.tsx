import { lazy, Suspense, type ReactNode } from 'react'
import { fill } from '../../../scenario/text/phrase.ts'
import type { PictureKind } from '../../pictures/index.ts'
import type { RunView } from '../../run-view.ts'
import { setView, usePage } from '../../store.ts'
import { useText } from '../../text/language.ts'
import { plain } from '../../text/prose.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const EventTable = lazy(async () => ({ default: (await import('./events/event-table.tsx')).EventTable }))

/** A way to see a run: one of the pictures, or the table of its events. */
export type ViewKind = PictureKind | 'cluster' | 'events'

export function viewsOf(kind: PictureKind): ViewKind[] {
  return [...new Set<ViewKind>([kind, 'timeline', 'cluster', 'events'])]
}

/** The view that the address asks for, or else the run's own picture. */
export function useView(kind: PictureKind): ViewKind {
  return usePage(({ address }) => viewsOf(kind).find((view) => view === address.view) ?? kind)
}

/** The nodes are offered where there are several servers. An address may ask for them in any run. */
export function ViewSwitch({ kind, run }: { kind: PictureKind; run?: RunView }): ReactNode {
  const text = useText({ en, zh })
  const view = useView(kind)
  const servers = run?.trace.data.lanes.filter((lane) => lane.kind !== 'client' && lane.kind !== 'database')
  const offered = viewsOf(kind).filter((option) => option !== 'cluster' || option === view || servers?.[1])
  return (
    <div className="picture-views" role="group" aria-label={text.views}>
      {offered.map((option) => (
        <button
          key={option}
          aria-pressed={option === view}
          onClick={() => option !== view && setView(option === kind ? undefined : option)}
        >
          {text.names[option]}
        </button>
      ))}
    </div>
  )
}

/** The picture, with a name and a summary for those who cannot see it, or the table in its place. */
export function ViewOfRun({
  view,
  run,
  children,
}: {
  view: ViewKind
  run: RunView
  children: ReactNode
}): ReactNode {
  const text = useText({ en, zh })
  if (view === 'events')
    return (
      <div className="picture-canvas">
        <Suspense>
          <EventTable run={run} />
        </Suspense>
      </div>
    )
  const { lanes, endUs } = run.trace.data
  const picture = fill(text.pictures[view], {
    lanes: lanes.map(({ name }) => run.narrator.nameOf(name)).join(', '),
  })
  return (
    <div
      className="picture-canvas"
      role="figure"
      aria-label={`${text.names[view]}: ${plain(run.narrator.title)}`}
    >
      <p className="visually-hidden">{fill(text.summary, { picture, endMs: endUs / 1000 })}</p>
      {children}
    </div>
  )
}
