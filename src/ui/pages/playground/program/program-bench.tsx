import '../../scenario/scenario-page.css'
import './program.css'
import { lazy, Suspense, useContext, useEffect, useMemo, useState, type ReactNode } from 'react'
import type { OwnSource } from '../../../../own-code/own-source.ts'
import { InputError } from '../../../../scenario/input-error.ts'
import type { Scenario } from '../../../../scenario/scenario.ts'
import { resolveSetup, type Setup } from '../../../../scenario/setup.ts'
import { fill } from '../../../../scenario/text/phrase.ts'
import { scenarioOf } from '../../../../source/job.ts'
import { isEmbed, PLAYGROUND } from '../../../address/address.ts'
import { Announcer } from '../../../panels/access/announcer.tsx'
import { YourConfig } from '../../../panels/config/your-config.tsx'
import { FaultEditorContext, useFaultEditor } from '../../../panels/faults/editor.ts'
import { OwnPanels, OwnStory } from '../../../panels/own-code/own-panels.tsx'
import { titleOf } from '../../../panels/own-code/title.ts'
import { attempt } from '../../../parts/attempt.ts'
import { useLoaded } from '../../../parts/use-loaded.ts'
import type { RunView } from '../../../run-view.ts'
import { useRunView } from '../../../runs/finished-run.ts'
import { useRuns } from '../../../runs/use-runs.ts'
import { choose, usePage } from '../../../store.ts'
import { LanguageContext, useText } from '../../../text/language.ts'
import { Prose } from '../../../text/prose.tsx'
import { useShows } from '../../embed/embed-frame.tsx'
import { useFailureReport, useHost } from '../../embed/host.ts'
import { Boundary } from '../../frame/boundary.tsx'
import { FullPageLink } from '../../scenario/full-page-link.tsx'
import { PictureCard } from '../../scenario/picture-card.tsx'
import { en as scenarioEn } from '../../scenario/text.en.ts'
import { zh as scenarioZh } from '../../scenario/text.zh.ts'
import { Explore, ExportMenu, FaultTools, MapPanel, Parameters } from '../../scenario/tools.ts'
import { Metrics, Verdict } from '../../scenario/verdict.tsx'
import { siftChoices } from './sound-choices.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const OnRealRedis = lazy(async () => ({ default: (await import('./on-real-redis.tsx')).OnRealRedis }))

interface Reports {
  /** The run on show. Undefined while there is none of this very source and these choices. */
  readonly onRun?: (run: RunView | undefined) => void
  /** Why a program that loaded could not be run, as when it loops for ever. Undefined once that is over. */
  readonly onError?: (error: unknown) => void
}

function Senseless({ scenario }: { scenario: Scenario }): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  const address = usePage((state) => state.address)
  const { kept, dropped } = siftChoices(scenario, address)
  useFailureReport('bad-address', text.senseless)
  return (
    <section className="card program-problem" role="alert">
      <h2>{text.senseless}</h2>
      <ul>
        {dropped.map((error, index) => (
          <li key={index}>{error.messageIn(language)}</li>
        ))}
      </ul>
      <button className="button primary" onClick={() => choose(kept)}>
        {fill(text.drop, { count: dropped.length })}
      </button>
    </section>
  )
}

/** Unlike a crash of the page, this is no reason to reload. */
function NotRun({ error }: { error: unknown }): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  // The cause may quote the program, which is not for the host.
  useFailureReport('failed', text.notRun)
  return (
    <div className="program-problem" role="alert">
      <h2>{text.notRun}</h2>
      <p>
        <Prose>{error instanceof InputError ? error.messageIn(language) : String(error)}</Prose>
      </p>
    </div>
  )
}

/** `setup` is what the reader asked for. Until it has run, the picture and the story are those of the run before. */
function ProgramRun({ setup, onRun, onError }: Reports & { setup: Setup }): ReactNode {
  const address = usePage((state) => state.address)
  const { story } = useText({ en: scenarioEn, zh: scenarioZh })
  const runs = useRuns(setup.scenario, setup.variant, address)
  const run = useRunView(runs.current)
  const editor = useFaultEditor(setup, run)
  const shows = useShows()
  const isFull = !isEmbed(address)
  const isEditing = editor.faults.length > 0 || Boolean(editor.menu ?? editor.undo ?? editor.redo)
  const isRunning = runs.simulatedMs !== undefined
  const ended = isRunning ? undefined : run
  const error = isRunning ? undefined : runs.error
  useHost(isRunning ? undefined : (run?.setup ?? setup), run)
  useEffect(() => {
    onRun?.(ended)
    return () => onRun?.(undefined)
  }, [onRun, ended])
  useEffect(() => {
    onError?.(error)
    return () => onError?.(undefined)
  }, [onError, error])

  return (
    <div className="program-run" aria-busy={isRunning} data-digest={ended && runs.current?.digest}>
      <FaultEditorContext value={editor}>
        <div className="program-stage">
          <div className="card program-verdict" hidden={!shows('verdict') && error === undefined}>
            {error === undefined ? run && <Verdict run={run} /> : <NotRun error={error} />}
            {isFull && (
              <Boundary resetKey={setup}>
                <Suspense>
                  <Explore setup={setup} outcomes={runs.outcomes} />
                </Suspense>
              </Boundary>
            )}
          </div>
          <PictureCard kind="timeline" run={run} simulatedMs={runs.simulatedMs}>
            <Suspense>{isFull && <ExportMenu run={ended} />}</Suspense>
            <Suspense>{(isFull || isEditing) && <FaultTools editor={editor} />}</Suspense>
            {isFull && run && <Metrics run={run} />}
          </PictureCard>
        </div>
        {(shows('story') || shows('parameters')) && (
          <div className="card program-side">
            <Suspense>{shows('parameters') && <Parameters setup={setup} />}</Suspense>
            {run && shows('story') && (
              <section>
                <h2 className="card-heading">{story}</h2>
                <OwnStory run={run} />
              </section>
            )}
          </div>
        )}
        {run && <OwnPanels run={run} hasStates hasConsole hasCode={!isFull} />}
      </FaultEditorContext>
      <YourConfig setup={setup} />
      {isFull && (
        <Boundary resetKey={setup}>
          <Suspense>
            <MapPanel setup={setup} run={ended} />
            <OnRealRedis setup={setup} />
          </Suspense>
        </Boundary>
      )}
      <Announcer run={run} />
    </div>
  )
}

function load(source: OwnSource | undefined): Promise<Scenario | undefined> {
  return source ? scenarioOf(source) : Promise.resolve(undefined)
}

interface Props extends Reports {
  /** The latest text that loaded, if any has. Each new object starts a new run. */
  readonly source?: OwnSource
  /** It stays mounted whatever happens to the run. An embed shows it only while it has no `source`. */
  readonly editor: ReactNode
}

/** A program beside all that a scenario's page has. It takes the address's `params` as the program's own. */
export function ProgramBench({ source, editor, ...reports }: Props): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  const address = usePage((state) => state.address)
  const loaded = useLoaded(load, source)
  // The run before stays on show while the next scenario loads.
  const [scenario, setScenario] = useState(loaded)
  if (loaded !== scenario && (loaded || !source)) setScenario(loaded)
  const setup = useMemo(() => scenario && attempt(() => resolveSetup(scenario, address)), [scenario, address])
  const isFull = !isEmbed(address)

  return (
    <div className="scenario own-run program">
      {!isFull && source && scenario && (
        <header className="scenario-head">
          <h1>{titleOf({ source, scenario }, language)}</h1>
          <FullPageLink path={PLAYGROUND.path} />
          <p>{text.whose}</p>
        </header>
      )}
      {(isFull || !source) && <div className="program-editor">{editor}</div>}
      {setup instanceof InputError ? (
        <Senseless scenario={scenario!} />
      ) : (
        setup && <ProgramRun setup={setup} {...reports} />
      )}
    </div>
  )
}
