import { useContext, useMemo, type ReactNode } from 'react'
import type { Account } from '../../../saved/account.ts'
import { SHARED_PHRASES } from '../../../scenario/narrate.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { inEachLanguage, type Wording } from '../../../scenario/text/wording.ts'
import type { Job } from '../../../source/job.ts'
import { ExportMenu } from '../../panels/export/export-menu.tsx'
import { en as fileEn } from '../../panels/export/text.en.ts'
import { zh as fileZh } from '../../panels/export/text.zh.ts'
import { Keys } from '../../panels/keys/keys.tsx'
import { Topology } from '../../pictures/cluster/cluster-picture.tsx'
import { LanguageContext, useText } from '../../text/language.ts'
import { Prose } from '../../text/prose.tsx'
import { useTitle } from '../frame/header.tsx'
import { PanelCard } from '../scenario/panels.tsx'
import { PictureCard } from '../scenario/picture-card.tsx'
import { Story } from '../scenario/story.tsx'
import { Metrics, Verdict } from '../scenario/verdict.tsx'
import { OpenButton } from './choose-file.tsx'
import type { OpenedSession } from './opened.ts'
import { retell } from './retell.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const TEXTS = { en, zh }
/** It is never run. As a user's own source, it keeps the names of the clients as they are in every language. */
const STAND_IN: Job = { source: { script: '' }, variant: 'session', seed: 0, params: {}, faults: [] }

function accountOf({ session, story }: OpenedSession): Account {
  const words = (pick: (text: typeof en) => string): Wording =>
    inEachLanguage((language) => pick(TEXTS[language]))
  const nothing = words(() => '')
  return {
    verdict: 'unknown',
    scenario: words(({ titles }) => titles[session.topology]),
    variant: { name: nothing, summary: nothing },
    title: words(({ noVerdict }) => noVerdict),
    detail: words(({ whyNoVerdict }) => whyNoVerdict),
    metrics: (['commands', 'connections'] as const).map((name) => ({
      name,
      label: words((text) => text[name]),
      value: session[name],
    })),
    story: story.map(({ key, values, atUs, events }) => ({
      atUs,
      events: [...events],
      words: inEachLanguage((language) => fill(SHARED_PHRASES[language][key]!, values)),
    })),
    annotations: [],
  }
}

/** What outside clients did to the model behind `faultline resp`. Nothing here can run it again, or judge it. */
export function StoredSession({ opened }: { opened: OpenedSession }): ReactNode {
  const text = useText(TEXTS)
  const { openedFrom, unverified } = useText({ en: fileEn, zh: fileZh })
  const language = useContext(LanguageContext)
  const { session, trace, fileName, story } = opened
  const run = useMemo(() => retell(STAND_IN, opened.trace, accountOf(opened), language), [opened, language])
  const title = text.titles[session.topology]
  const date = new Date(session.startUnixMs).toLocaleString(language, {
    dateStyle: 'medium',
    timeStyle: 'long',
  })
  useTitle(title)
  return (
    <article className="scenario" data-digest={opened.digest}>
      <header className="scenario-head">
        <h1>{title}</h1>
      </header>
      <section className="card file-origin">
        <p>
          <b>{fill(openedFrom, { fileName })}</b> <Prose>{fill(text.claim, { date })}</Prose> {unverified}
        </p>
        <p>{text.cannotRerun}</p>
        {session.isCutShort && (
          <p className="notice">{fill(text.cutShort, { endMs: trace.data.endUs / 1000 })}</p>
        )}
        <div className="problem-actions">
          <OpenButton className="button" />
        </div>
      </section>
      <div className="scenario-stage">
        <div className="card scenario-verdict">
          <Verdict run={run} />
        </div>
        <PictureCard kind="timeline" run={run}>
          <ExportMenu run={run} origin={text.origin} />
          <Metrics run={run} />
        </PictureCard>
        <div className="card scenario-side">
          {story.length > 0 ? <Story run={run} /> : <p className="notice">{text.noStory}</p>}
        </div>
      </div>
      <div className="panels">
        <PanelCard name="topology" Panel={Topology} run={run} />
        <PanelCard name="keys" Panel={Keys} run={run} />
      </div>
    </article>
  )
}
