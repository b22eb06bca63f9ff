import { lazy, memo, Suspense, type ComponentType, type ReactNode } from 'react'
import { fill } from '../../../scenario/text/phrase.ts'
import { Code } from '../../panels/code/code.tsx'
import { Console } from '../../panels/console/console.tsx'
import { useShows } from '../embed/embed-frame.tsx'
import { Boundary } from '../frame/boundary.tsx'
import { Keys } from '../../panels/keys/keys.tsx'
import { isOfProcesses, type PanelProps, type RunView } from '../../run-view.ts'
import { usePage } from '../../store.ts'
import { useText } from '../../text/language.ts'
import { Topology } from '../../pictures/cluster/cluster-picture.tsx'
import { useCursorUs } from '../../panels/transport/cursor.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const OwnSource = lazy(async () => ({
  default: (await import('../../panels/own-code/own-source.tsx')).OwnSource,
}))

interface Props {
  readonly name: 'topology' | 'keys' | 'code' | 'output'
  /** In place of the name's usual one. */
  readonly heading?: string
  readonly Panel: ComponentType<PanelProps>
  readonly run: RunView
}

export function PanelCard({ name, heading, Panel, run }: Props): ReactNode {
  const text = useText({ en, zh })
  const cursorUs = useCursorUs(run)
  const isOfNodes = usePage(({ address }) => address.view === 'cluster')
  const hasPicture = useShows()('picture')
  // The main picture is then the same drawing, larger.
  if (name === 'topology' && isOfNodes && hasPicture) return null
  return (
    <section className="card" data-panel={name}>
      <h2 className="card-heading">
        {fill(heading ?? text[name as keyof typeof text & typeof name], { atMs: cursorUs / 1000 })}
      </h2>
      <Boundary resetKey={run}>
        <Panel run={run} cursorUs={cursorUs} />
      </Boundary>
    </section>
  )
}

export function KeysAndConsole(props: PanelProps): ReactNode {
  return (
    <div className="panels-keys">
      <Keys {...props} />
      <Console {...props} />
    </div>
  )
}

export const Panels = memo(function Panels({ run }: { run: RunView }): ReactNode {
  const shows = useShows()
  return (
    <div className="panels">
      {shows('topology') && <PanelCard name="topology" Panel={Topology} run={run} />}
      {shows('keys') && <PanelCard name="keys" Panel={KeysAndConsole} run={run} />}
      <Suspense>
        {shows('code') && <PanelCard name="code" Panel={isOfProcesses(run) ? OwnSource : Code} run={run} />}
      </Suspense>
    </div>
  )
})
