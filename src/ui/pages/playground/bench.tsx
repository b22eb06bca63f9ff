import { lazy, Suspense, useContext, useEffect, useMemo, useState, type ReactNode } from 'react'
import { optionsOf, shellWord } from '../../../scenario/replay.ts'
import { lineAt, momentOf, type Stop } from '../../../scenario/script/stops.ts'
import type { Setup } from '../../../scenario/setup.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { useView, ViewSwitch } from '../../panels/access/views.tsx'
import { ExportMenu } from '../../panels/export/export-menu.tsx'
import { YourConfig } from '../../panels/config/your-config.tsx'
import { Topology } from '../../pictures/cluster/cluster-picture.tsx'
import { cursorUsOf } from '../../panels/transport/cursor.ts'
import { CommandLine } from '../../parts/command-line.tsx'
import { download } from '../../parts/download.ts'
import type { PictureKit } from '../../pictures/index.ts'
import { KIT as CLUSTER } from '../../pictures/cluster/cluster-picture.tsx'
import { KIT as TIMELINE } from '../../pictures/timeline/timeline.tsx'
import type { RunView } from '../../run-view.ts'
import { useRunView, type FinishedRun } from '../../runs/finished-run.ts'
import { mainStore, seek, usePage } from '../../store.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { useShows } from '../embed/embed-frame.tsx'
import { useFailureReport, useHost } from '../embed/host.ts'
import { Boundary } from '../frame/boundary.tsx'
import { PanelCard } from '../scenario/panels.tsx'
import { Player } from '../scenario/picture-card.tsx'
import { accountOf } from './account.ts'
import { Editor } from './editor/editor.tsx'
import { Help } from './help/help.tsx'
import { Keyspace } from './keyspace.tsx'
import { Said } from './said.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { useAdded, useScriptRun } from './use-script-run.ts'

interface LineCursor {
  readonly reachedLine?: number
  readonly caretLine?: number
  readonly leadsCaret: boolean
  readonly onCaret: (line: number) => void
}

/** Whichever of the caret and the run's cursor moved last leads the other. `stops` is undefined while the run is of an older text. */
function useLineCursor(run: FinishedRun | undefined, stops: readonly Stop[] | undefined): LineCursor {
  const [caretLine, setCaretLine] = useState<number>()
  useEffect(() => {
    if (caretLine === undefined) return
    if (stops) seek(momentOf(stops, caretLine))
    // While the text is ahead of its run, the caret stays where it is typing.
    return mainStore.subscribe(({ t }, before) => stops && t !== before.t && setCaretLine(undefined))
  }, [caretLine, stops])
  const cursorLine = usePage(({ t }) => run && stops && lineAt(stops, cursorUsOf(run, t)))
  const isMoved = usePage(({ t }) => t !== undefined)
  return {
    reachedLine: caretLine ?? cursorLine,
    caretLine,
    leadsCaret: isMoved && caretLine === undefined,
    onCaret: setCaretLine,
  }
}

const FILE = 'script.redis'

function Replay({ script, setup }: { script: string; setup?: Setup }): ReactNode {
  const options = setup ? optionsOf(setup).filter(([flag]) => flag !== '--variant') : []
  const text = useText({ en, zh })
  return (
    <>
      <p>{text.replay}</p>
      <CommandLine
        parts={[
          `npx faultline validate ${FILE}`,
          ...options.map((option) => option.map(shellWord).join(' ')),
        ]}
      />
      <button
        className="button"
        onClick={() => download(new Blob([script], { type: 'application/octet-stream' }), FILE)}
      >
        {fill(text.download, { file: FILE })}
      </button>
    </>
  )
}

const ScriptProof = lazy(async () => ({
  default: (await import('../../panels/proof/script-proof.tsx')).ScriptProof,
}))

/** A step is a line of the script. */
function kitOf({ Picture, pacingOf }: PictureKit, stops: readonly Stop[]): PictureKit {
  const momentsUs = stops.map(({ atUs }) => atUs)
  return {
    Picture,
    pacingOf: (run) => ({
      ...pacingOf(run),
      stopsUs: [...new Set([0, ...momentsUs, run.trace.data.endUs])],
    }),
  }
}

/** One server with no disk has nothing to show there. */
function hasTopology({ trace }: RunView): boolean {
  return trace.data.lanes.filter(({ kind }) => kind !== 'client').length > 1 || trace.ids('disk').length > 0
}

interface Props {
  readonly text: string
  readonly onEdit: (text: string, inserted: string) => void
  readonly hasProof: boolean
  /** Stands beside the editor's heading. */
  readonly children: ReactNode
}

/** One script with its replies, its keys and its timeline. */
export function Bench({ text, onEdit, hasProof, children }: Props): ReactNode {
  const words = useText({ en, zh })
  const language = useContext(LanguageContext)
  const { attempt, run: finished } = useScriptRun(text, useAdded())
  const run = useRunView(finished)
  const account = useMemo(() => attempt && accountOf(attempt, language), [attempt, language])
  const view = useView('timeline')
  const drawing = view === 'cluster' ? CLUSTER : TIMELINE
  const kit = useMemo(() => kitOf(drawing, finished?.stops ?? []), [drawing, finished])
  const ofThisText = attempt?.kind === 'ran' ? attempt.run : undefined
  const { caretLine, ...lineCursor } = useLineCursor(finished, ofThisText?.stops)
  const shows = useShows()
  const hasFailed = attempt !== undefined && !ofThisText
  const isBad = account?.outcome === 'violated' || account?.outcome === 'failed'
  useHost(ofThisText?.setup, run)
  // The cause may quote what the reader typed, which is not for the host.
  useFailureReport('failed', hasFailed ? words.hostFailure : undefined)

  return (
    <>
      <div className="bench" aria-busy={!attempt} data-run={attempt?.kind ?? 'running'}>
        <section className="card bench-script" hidden={!shows('script') && !hasFailed}>
          <header>
            <h2 id="script-heading" className="card-heading">
              {words.script}
            </h2>
            {children}
            <Help />
          </header>
          <Editor firstText={text} notes={account?.notes} onEdit={onEdit} {...lineCursor} />
          <output data-outcome={account?.outcome} data-bad={isBad || undefined}>
            {account?.summary ?? words.running}
          </output>
        </section>
        {run && shows('keys') && <PanelCard name="keys" Panel={Keyspace} run={run} />}
        {run && (
          <section className="card picture" hidden={!shows('picture') && !shows('controls')}>
            {shows('picture') && <ViewSwitch kind="timeline" run={run} />}
            <Boundary resetKey={run}>
              <Player kit={kit} run={run} view={view} />
              <Said run={run} stops={finished?.stops} caretLine={caretLine} />
            </Boundary>
            {hasProof && <ExportMenu run={ofThisText && run} />}
          </section>
        )}
        {run && shows('topology') && hasTopology(run) && (
          <PanelCard name="topology" Panel={Topology} run={run} />
        )}
      </div>
      <YourConfig setup={ofThisText?.setup ?? finished?.setup} script={text} />
      {hasProof && (
        <Boundary resetKey={text}>
          <Suspense>
            <ScriptProof run={ofThisText}>
              <Replay script={text} setup={ofThisText?.setup} />
            </ScriptProof>
          </Suspense>
        </Boundary>
      )}
    </>
  )
}
