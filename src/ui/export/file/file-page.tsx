import '../../scenario-page/scenario-page.css'
import '../export.css'
import { Suspense, useContext, useMemo, type ReactNode } from 'react'
import { fill } from '../../../scenario/text/phrase.ts'
import { Code } from '../../code/code.tsx'
import { Boundary } from '../../frame/boundary.tsx'
import { useTitle } from '../../frame/use-title.ts'
import { Keys } from '../../keys/keys.tsx'
import { BothRuns, serverName } from '../../proof/evidence.tsx'
import { useRunView } from '../../runs/finished-run.ts'
import { Metrics } from '../../scenario-page/metrics.tsx'
import { PanelCard } from '../../scenario-page/panels.tsx'
import { PictureCard } from '../../scenario-page/picture-card.tsx'
import { Story } from '../../scenario-page/story.tsx'
import { Verdict } from '../../scenario-page/verdict.tsx'
import { LanguageContext, useText } from '../../text/language.ts'
import { Prose } from '../../text/prose.tsx'
import { Topology } from '../../topology/topology.tsx'
import { ExportMenu } from '../export-menu.tsx'
import { en } from '../text.en.ts'
import { zh } from '../text.zh.ts'
import { OpenButton } from './open-button.tsx'
import { useFile, type OpenedRun } from './opened.ts'
import { Provenance } from './provenance.tsx'
import { StoredScript } from './stored-script.tsx'
import { useToday } from './use-today.ts'

function StoredRun({ opened }: { opened: OpenedRun }): ReactNode {
  const text = useText({ en, zh })
  const { job, real } = opened
  const script = 'script' in job.source ? job.source.script : undefined
  // As in the playground, a script tells its own story.
  const told = useMemo(
    () =>
      script === undefined
        ? opened.run
        : { ...opened.run, judgement: { ...opened.run.judgement, story: [] } },
    [opened, script],
  )
  const run = useRunView(told)!
  const { scenario } = run.setup
  const { title } = scenario.text[useContext(LanguageContext)]
  const today = useToday(opened)
  const origin = real ? fill(text.realOrigin, { server: serverName(real) }) : text.modelOrigin
  useTitle(title)

  return (
    <article className="scenario" data-digest={opened.run.digest}>
      <header className="scenario-head">
        <h1>{title}</h1>
        {script === undefined && (
          <p>
            <b>{run.narrator.variant.name}</b> · <Prose>{run.narrator.variant.summary}</Prose>
          </p>
        )}
      </header>
      <Provenance opened={opened} today={today} />
      <div className="scenario-stage">
        <div className="card scenario-verdict">
          <Verdict run={run} />
        </div>
        <PictureCard kind={scenario.picture.kind} run={run}>
          <ExportMenu run={run} script={script} origin={origin} />
          <Metrics run={run} />
        </PictureCard>
        <div className="card scenario-side">
          {script === undefined ? <Story run={run} /> : <StoredScript script={script} trace={run.trace} />}
        </div>
      </div>
      {/* A real run shows no keys or roles. */}
      {!real && (
        <div className="panels">
          <PanelCard name="topology" Panel={Topology} run={run} />
          <PanelCard name="keys" Panel={Keys} run={run} />
          {/* In any other case the file's line numbers may point astray. */}
          {today.kind === 'identical' && script === undefined && (
            <PanelCard name="code" Panel={Code} run={run} />
          )}
        </div>
      )}
      {'result' in today && today.kind !== 'notInvolved' && (
        <section className="card file-comparison">
          <h2>{text.comparison}</h2>
          <Boundary>
            <Suspense>
              <BothRuns setup={run.setup} result={today.result} realLabel={origin} />
            </Suspense>
          </Boundary>
        </section>
      )}
    </article>
  )
}

function NoFile(): ReactNode {
  const text = useText({ en, zh })
  useTitle(text.noFile)
  return (
    <section className="card problem">
      <h1>{text.noFile}</h1>
      <p>{text.howToOpen}</p>
      <OpenButton className="button primary" />
    </section>
  )
}

export function FilePage(): ReactNode {
  const opened = useFile((state) => state.opened)
  if (!opened) return <NoFile />
  return (
    <Boundary key={opened.run.digest}>
      <StoredRun opened={opened} />
    </Boundary>
  )
}
