import { lazy, Suspense, useContext, useState, type ReactNode } from 'react'
import { describeVariant } from '../../../scenario/narrate.ts'
import type { Setup } from '../../../scenario/setup.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { isEmbed, pathOf } from '../../address/address.ts'
import { Announcer } from '../../panels/access/announcer.tsx'
import { YourConfig } from '../../panels/config/your-config.tsx'
import { FaultEditorContext, useFaultEditor } from '../../panels/faults/editor.ts'
import { Refusal } from '../../panels/faults/refusal.tsx'
import { OutcomeMark, type Mark } from '../../parts/outcome-mark.tsx'
import { useChoice } from '../../parts/use-choice.ts'
import type { Outcomes } from '../../runs/comparison.ts'
import { useRunView } from '../../runs/finished-run.ts'
import { useRuns } from '../../runs/use-runs.ts'
import { variantNames } from '../../runs/variant-names.ts'
import { usePage } from '../../store.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { Prose } from '../../text/prose.tsx'
import { useShows } from '../embed/embed-frame.tsx'
import { useHost } from '../embed/host.ts'
import { Boundary, Crash } from '../frame/boundary.tsx'
import { useTitle } from '../frame/header.tsx'
import { FullPageLink } from './full-page-link.tsx'
import { PictureCard } from './picture-card.tsx'
import { Story } from './story.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { Explore, ExportMenu, FaultTools, MapPanel, Parameters, TermsOfRun, WayIntoLesson } from './tools.ts'
import { Metrics, Verdict } from './verdict.tsx'

function VariantChips({ setup, outcomes }: { setup: Setup; outcomes: Outcomes }): ReactNode {
  const text = useText({ en, zh })
  const address = usePage((state) => state.address)
  const variants = variantNames(setup.scenario, address, useContext(LanguageContext))
  const [ask, refusal] = useChoice(setup)
  const explained = new Set<Mark>(['violated', 'holds', ...Object.values(outcomes)])
  return (
    <div className="variants" role="group" aria-label={text.variants}>
      {variants.map(({ id: variant, name }) => {
        const mark = outcomes[variant] ?? 'pending'
        return (
          <button
            key={variant}
            className="button"
            data-variant={variant}
            data-outcome={mark}
            title={text.outcomes[mark]}
            aria-pressed={variant === setup.variant}
            onClick={() => variant !== setup.variant && ask({ variant })}
          >
            <OutcomeMark mark={mark} />
            {name}
            <span className="visually-hidden">: {text.outcomes[mark]}</span>
          </button>
        )
      })}
      <p className="variants-legend" aria-hidden="true">
        {[...explained].map((mark) => (
          <span key={mark}>
            <OutcomeMark mark={mark} /> {text.outcomes[mark]}
          </span>
        ))}
      </p>
      {refusal && <Refusal error={refusal} of="variant" />}
    </div>
  )
}

// An embed shows none of these unless it is asked to.
const ScenarioProof = lazy(async () => ({
  default: (await import('../../panels/proof/scenario-proof.tsx')).ScenarioProof,
}))
const EditorLink = lazy(async () => ({
  default: (await import('../../panels/own-code/editor-link.tsx')).EditorLink,
}))
const Panels = lazy(async () => ({ default: (await import('./panels.tsx')).Panels }))
const VariantTable = lazy(async () => ({
  default: (await import('../../pictures/load/variant-table.tsx')).VariantTable,
}))

/** `setup` is what the reader asked for. Until it has run, the picture and the story are those of the run before. */
export function ScenarioPage({ setup }: { setup: Setup }): ReactNode {
  const text = useText({ en, zh })
  const { scenario, variant, params } = setup
  const language = useContext(LanguageContext)
  const words = scenario.text[language]
  const address = usePage((state) => state.address)
  const runs = useRuns(scenario, variant, address)
  const run = useRunView(runs.current)
  const other = useRunView(runs.other)
  const editor = useFaultEditor(setup, run)
  const [proofSlot, setProofSlot] = useState<HTMLElement | null>(null)
  const isFull = !isEmbed(address)
  const isEditing = editor.faults.length > 0 || Boolean(editor.menu ?? editor.undo ?? editor.redo)
  const isRunning = runs.simulatedMs !== undefined
  const tried = describeVariant(setup, language)
  const shows = useShows()
  const hasPanels =
    (['topology', 'keys', 'code'] as const).some(shows) && (!isFull || scenario.picture.kind !== 'recipe')
  const isLoad = scenario.picture.kind === 'load'
  const story = run && shows('story') && <Story run={run} />
  const hasEnded = !isRunning && (run ? run.setup.variant === variant : runs.outcomes[variant] === 'failed')
  useHost(hasEnded ? (run?.setup ?? setup) : undefined, run)
  useTitle(words.title)

  return (
    <article
      className="scenario"
      aria-busy={isRunning}
      data-digest={isRunning ? undefined : runs.current?.digest}
    >
      <header className="scenario-head">
        <h1>{words.title}</h1>
        {!isFull && <FullPageLink path={pathOf('s', scenario.id)} />}
        <Suspense>{isFull && <WayIntoLesson scenarioId={scenario.id} />}</Suspense>
        <p hidden={!shows('summary')}>
          <Prose>{fill(words.summary, params)}</Prose>
        </p>
      </header>
      <div className="scenario-choices" hidden={!shows('variants')}>
        <VariantChips setup={setup} outcomes={runs.outcomes} />
        {isFull && <div className="scenario-proof" ref={setProofSlot} />}
      </div>
      <p className="scenario-tried" hidden={!shows('summary')}>
        <Prose>{tried.summary}</Prose>{' '}
        {tried.caveat && (
          <span>
            <b>{text.caveat}</b> <Prose>{tried.caveat}</Prose>
          </span>
        )}{' '}
        <Suspense>{isFull && scenario.variants[variant]!.program && <EditorLink setup={setup} />}</Suspense>
      </p>
      <FaultEditorContext value={editor}>
        <div className="scenario-stage">
          <div className="card scenario-verdict" hidden={!shows('verdict')}>
            {run && <Verdict run={run} />}
            {isFull && (
              <div className="scenario-explore">
                <Boundary resetKey={setup}>
                  <Suspense>
                    <Explore setup={setup} outcomes={runs.outcomes} />
                  </Suspense>
                </Boundary>
              </div>
            )}
          </div>
          <PictureCard kind={scenario.picture.kind} run={run} other={other} simulatedMs={runs.simulatedMs}>
            {runs.error !== undefined && <Crash error={runs.error} />}
            <Suspense>{isFull && <ExportMenu run={hasEnded ? run : undefined} />}</Suspense>
            <Suspense>{(isFull || isEditing) && <FaultTools editor={editor} />}</Suspense>
            {isFull && run && <Metrics run={run} />}
            {isFull && (isLoad || scenario.comparesMetrics) && (
              <Suspense>
                <VariantTable setup={setup} runs={runs} />
              </Suspense>
            )}
          </PictureCard>
          {(shows('story') || shows('parameters')) && (
            <div className="card scenario-side">
              {/* A load's charts are read by moving its sliders, so those stand level with them. */}
              {!isLoad && story}
              <Suspense>{shows('parameters') && <Parameters setup={setup} />}</Suspense>
              {isLoad && story}
            </div>
          )}
        </div>
        <Suspense>{run && isFull && <TermsOfRun run={run} />}</Suspense>
        <Suspense>{run && hasPanels && <Panels run={run} />}</Suspense>
      </FaultEditorContext>
      <YourConfig setup={setup} />
      {isFull && (
        <Boundary resetKey={setup}>
          <Suspense>
            <MapPanel setup={setup} run={isRunning ? undefined : run} />
          </Suspense>
        </Boundary>
      )}
      {proofSlot && run && (
        <Boundary resetKey={run}>
          <Suspense>
            <ScenarioProof setup={setup} runs={runs} statusSlot={proofSlot} />
          </Suspense>
        </Boundary>
      )}
      <Announcer run={run} />
    </article>
  )
}
