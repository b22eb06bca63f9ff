import '../scenario/scenario-page.css'
import '../../panels/export/export.css'
import { Suspense, useContext, useEffect, useMemo, useState, type ReactNode } from 'react'
import { OPENED_RUN_PATH } from '../../../live/protocol.ts'
import { scriptReplies } from '../../../scenario/script/replies.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import type { Trace } from '../../../trace/trace.ts'
import { Code } from '../../panels/code/code.tsx'
import { ExportMenu } from '../../panels/export/export-menu.tsx'
import { en } from '../../panels/export/text.en.ts'
import { zh } from '../../panels/export/text.zh.ts'
import { Keys } from '../../panels/keys/keys.tsx'
import { BothRuns, serverName } from '../../panels/proof/evidence.tsx'
import { Topology } from '../../pictures/cluster/cluster-picture.tsx'
import { usePage } from '../../store.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { Prose } from '../../text/prose.tsx'
import { Boundary } from '../frame/boundary.tsx'
import { useTitle } from '../frame/header.tsx'
import { TermsOfRun } from '../glossary/terms-of-run.tsx'
import { Said } from '../playground/said.tsx'
import { PanelCard } from '../scenario/panels.tsx'
import { PictureCard } from '../scenario/picture-card.tsx'
import { Story } from '../scenario/story.tsx'
import { Metrics, Verdict } from '../scenario/verdict.tsx'
import { OpenButton } from './choose-file.tsx'
import { openFile, useFile, type OpenedRun } from './opened.ts'
import { Provenance } from './provenance.tsx'
import { useStoredRun } from './retell.ts'
import { StoredOwnRun } from './stored-own-run.tsx'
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

function StoredRun({ opened }: { opened: OpenedRun }): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  const { job, real, setup } = opened
  const script = 'script' in job.source ? job.source.script : undefined
  const { run, ...judges } = useStoredRun(opened)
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
      <Provenance opened={opened} today={today} {...judges} />
      <div className="scenario-stage">
        <div className="card scenario-verdict">
          <Verdict run={run} />
        </div>
        <PictureCard key={scenario.picture.kind} kind={scenario.picture.kind} run={run}>
          <Said run={run} />
          <ExportMenu run={run} origin={origin} />
          <Metrics run={run} />
        </PictureCard>
        <div className="card scenario-side">
          {script === undefined ? <Story run={run} /> : <StoredScript script={script} trace={run.trace} />}
        </div>
      </div>
      <TermsOfRun run={run} />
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

function NoFile({ isGone }: { isGone: boolean }): ReactNode {
  const text = useText({ en, zh })
  useTitle(text.noFile)
  return (
    <section className="card problem">
      <h1>{text.noFile}</h1>
      {isGone && (
        <p className="notice">
          <Prose>{text.notServed}</Prose>
        </p>
      )}
      <p>{text.howToOpen}</p>
      <OpenButton className="button primary" />
    </section>
  )
}

const SERVED_NAME = 'run.json'

/** Opens the run that `--open` serves, if the address asks for it. Says how that stands. */
function useServedRun(): 'loading' | 'gone' | undefined {
  const isAsked = usePage(({ address }) => address.params.from === 'server')
  const [end, setEnd] = useState<'done' | 'gone'>()
  useEffect(() => {
    if (!isAsked) return undefined
    const wanted = new AbortController()
    void fetch(OPENED_RUN_PATH, { signal: wanted.signal })
      .then(async (response) => {
        if (!response.ok) throw new Error(response.statusText)
        await openFile(new File([await response.blob()], SERVED_NAME), true)
        setEnd('done')
      })
      .catch(() => wanted.signal.aborted || setEnd('gone'))
    return () => wanted.abort()
  }, [isAsked])
  return !isAsked || end === 'done' ? undefined : (end ?? 'loading')
}

export function FilePage(): ReactNode {
  const opened = useFile((state) => state.opened)
  const served = useServedRun()
  if (!opened) return served !== 'loading' && <NoFile isGone={served === 'gone'} />
  return (
    <Boundary key={opened.digest}>
      {'session' in opened ? (
        <StoredSession opened={opened} />
      ) : 'ownCode' in opened.job.source ? (
        <StoredOwnRun opened={opened} outline={opened.job.source.ownCode} />
      ) : (
        <StoredRun opened={opened} />
      )}
    </Boundary>
  )
}
