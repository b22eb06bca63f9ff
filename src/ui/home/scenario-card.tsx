import { useContext, useEffect, useMemo, useState, type ReactNode } from 'react'
import { loadScenario } from '../../catalogue/index.ts'
import { resolveSetup, type Setup } from '../../scenario/setup.ts'
import { fill } from '../../scenario/text/phrase.ts'
import { formatAddress, pathOf } from '../address/address.ts'
import { Crash } from '../frame/boundary.tsx'
import { OutcomeMark } from '../outcome-mark.tsx'
import { loadThumbnail } from '../pictures.ts'
import { finishedRun, jobOf, outcomeOf, useRunView, type FinishedRun } from '../runs/finished-run.ts'
import { runInWorker } from '../runs/runner.ts'
import { usePage } from '../store.ts'
import { LanguageContext, useText } from '../text/language.ts'
import { Prose } from '../text/prose.tsx'
import { useLoaded } from '../use-loaded.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

/** The scenario's default run, in small, with its verdict. */
function Preview({ setup }: { setup: Setup }): ReactNode {
  const kit = useLoaded(loadThumbnail, setup.scenario.picture.kind)
  const [state, setState] = useState<{ run?: FinishedRun; error?: unknown }>({})
  useEffect(() => {
    const wanted = new AbortController()
    runInWorker(jobOf(setup, true), wanted.signal).then(
      (result) => setState({ run: finishedRun(setup, result) }),
      (error: unknown) => wanted.signal.aborted || setState({ error }),
    )
    return () => wanted.abort()
  }, [setup])
  const run = useRunView(state.run)
  if (state.error) return <Crash error={state.error} />
  const outcome = run ? outcomeOf(run.judgement) : 'pending'
  return (
    <figure className="home-preview" data-outcome={outcome}>
      <div>{run && kit && <kit.Thumbnail run={run} />}</div>
      <figcaption>
        <OutcomeMark mark={outcome} /> {run && <Prose>{run.narrator.title}</Prose>}
      </figcaption>
    </figure>
  )
}

export function ScenarioCard({ scenarioId }: { scenarioId: string }): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  const lang = usePage((state) => state.address.lang)
  const scenario = useLoaded(loadScenario, scenarioId)
  const setup = useMemo(() => scenario && resolveSetup(scenario), [scenario])
  if (!setup) return null
  const words = setup.scenario.text[language]
  const hrefOf = (variant?: string): string =>
    formatAddress({ path: pathOf('s', scenarioId), params: {}, variant, lang })
  return (
    <>
      <Preview setup={setup} />
      <h2>
        <a href={hrefOf()}>{words.title}</a>
      </h2>
      <p>
        <Prose>{fill(words.summary, setup.params)}</Prose>
      </p>
      <ul className="home-variants" aria-label={text.variants}>
        {Object.keys(setup.scenario.variants).map((variant) => (
          <li key={variant}>
            <a href={hrefOf(variant)}>{words.variants[variant]!.name}</a>
          </li>
        ))}
      </ul>
    </>
  )
}
