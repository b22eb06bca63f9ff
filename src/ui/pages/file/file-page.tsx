import '../scenario/scenario-page.css'
import '../../panels/export/export.css'
import { Suspense, useContext, useMemo, useState, type ReactNode } from 'react'
import { narrate } from '../../../scenario/narrate.ts'
import { scriptReplies } from '../../../scenario/script/replies.ts'
import { fill, type Language } from '../../../scenario/text/phrase.ts'
import type { Trace } from '../../../trace/trace.ts'
import { Code } from '../../panels/code/code.tsx'
import { ExportMenu } from '../../panels/export/export-menu.tsx'
import { en } from '../../panels/export/text.en.ts'
import { zh } from '../../panels/export/text.zh.ts'
import { Keys } from '../../panels/keys/keys.tsx'
import { BothRuns, serverName } from '../../panels/proof/evidence.tsx'
import { Topology } from '../../panels/topology/topology.tsx'
import type { RunView } from '../../run-view.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { Prose } from '../../text/prose.tsx'
import { Boundary } from '../frame/boundary.tsx'
import { useTitle } from '../frame/header.tsx'
import { PanelCard } from '../scenario/panels.tsx'
import { PictureCard } from '../scenario/picture-card.tsx'
import { Story } from '../scenario/story.tsx'
import { Metrics, Verdict } from '../scenario/verdict.tsx'
import { OpenButton } from './choose-file.tsx'
import { useFile, type OpenedRun } from './opened.ts'
import { Provenance } from './provenance.tsx'
import { asClaim, blankAccount, isBorneOut, retell } from './retell.ts'
import { StoredSession } from './stored-session.tsx'
import { useToday } from './use-today.ts'

/** The script with the replies that the file holds, each under its line. */
function StoredScript({ script, trace }: { script: string; trace: Trace }): ReactNode {
  const text = useText({ en, zh })
  const transcript = useMemo(() => {
    const lines = script.split(/\r\n?|\n/)
    for (const { line, text: reply } of scriptReplies(trace))
      if (line - 1 in lines) lines[line - 1] += `\n  → ${reply.replaceAll('\n', '\n    ')}`
    return lines.join('\n')
  }, [script, trace])
  return (
    <pre className="file-script" role="region" aria-label={text.script} tabIndex={0}>
      {transcript}
    </pre>
  )
}

/** Under today's scenario where that can show it, and otherwise from an account alone. */
function viewOf(opened: OpenedRun, showsClaim: boolean, language: Language): RunView {
  const { job, trace, setup, today, claim } = opened
  if (claim && showsClaim) return retell(job, trace, asClaim(claim), language)
  if (!setup || !today) return retell(job, trace, today?.account ?? blankAccount(job), language)
  // As in the playground, a script tells its own story.
  const judgement = 'script' in job.source ? { ...today.judgement, story: [] } : today.judgement
  return { setup, trace, judgement, narrator: narrate(setup, judgement, language) }
}

function StoredRun({ opened }: { opened: OpenedRun }): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  const { job, real, claim, setup } = opened
  const script = 'script' in job.source ? job.source.script : undefined
  const isDisputed = claim !== undefined && !(opened.today && isBorneOut(claim, opened.today.account))
  const [choice, setChoice] = useState<{ opened: OpenedRun; showsClaim: boolean }>()
  const showsClaim = choice?.opened === opened ? choice.showsClaim : isDisputed
  const run = useMemo(() => viewOf(opened, showsClaim, language), [opened, showsClaim, language])
  const { variant } = run.narrator
  const { scenario } = run.setup
  const { title } = scenario.text[language]
  const today = useToday(opened)
  const origin = real ? fill(text.realOrigin, { server: serverName(real) }) : text.modelOrigin
  useTitle(title)

  return (
    <article className="scenario" data-digest={opened.digest}>
      <header className="scenario-head">
        <h1>{title}</h1>
        {script === undefined && (
          <p>
            <b>{variant.name}</b>
            {variant.summary && ' · '}
            <Prose>{variant.summary}</Prose>
          </p>
        )}
      </header>
      <Provenance
        opened={opened}
        today={today}
        isDisputed={isDisputed}
        showsClaim={showsClaim}
        onSwitch={() => setChoice({ opened, showsClaim: !showsClaim })}
      />
      <div className="scenario-stage">
        <div className="card scenario-verdict">
          <Verdict run={run} />
        </div>
        <PictureCard key={scenario.picture.kind} kind={scenario.picture.kind} run={run}>
          <ExportMenu run={run} origin={origin} />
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
          {today.kind === 'identical' && run.setup === setup && script === undefined && (
            <PanelCard name="code" Panel={Code} run={run} />
          )}
        </div>
      )}
      {setup && 'result' in today && today.kind !== 'notInvolved' && (
        <section className="card file-comparison">
          <h2>{text.comparison}</h2>
          <Boundary>
            <Suspense>
              <BothRuns setup={setup} result={today.result} realLabel={origin} />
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
    <Boundary key={opened.digest}>
      {'session' in opened ? <StoredSession opened={opened} /> : <StoredRun opened={opened} />}
    </Boundary>
  )
}
