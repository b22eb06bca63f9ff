import { useContext, type ReactNode } from 'react'
import type { Outline } from '../../../own-code/outline.ts'
import { shellWord } from '../../../scenario/replay.ts'
import { SEED } from '../../../scenario/setup.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { valuesIn } from '../../../scenario/text/wording.ts'
import type { Job } from '../../../source/job.ts'
import { Announcer } from '../../panels/access/announcer.tsx'
import { ExportMenu } from '../../panels/export/export-menu.tsx'
import { en as fileEn } from '../../panels/export/text.en.ts'
import { zh as fileZh } from '../../panels/export/text.zh.ts'
import { OwnPanels, OwnStory } from '../../panels/own-code/own-panels.tsx'
import { factsOf, serverName } from '../../panels/proof/evidence.tsx'
import { CommandLine } from '../../parts/command-line.tsx'
import { LanguageContext, useText } from '../../text/language.ts'
import { useTitle } from '../frame/header.tsx'
import { PictureCard } from '../scenario/picture-card.tsx'
import { Verdict } from '../scenario/verdict.tsx'
import { OpenButton } from './choose-file.tsx'
import type { OpenedRun } from './opened.ts'
import { Judges } from './provenance.tsx'
import { useStoredRun } from './retell.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

/** From the job as it was stored, since today's checks may refuse to make a setup of it. */
export function replayOf(verb: 'run' | 'validate', job: Job, { path, params }: Outline): string[] {
  const changed = Object.entries(job.params).filter(([name, value]) => params[name] !== value)
  return [
    ['npx', 'faultline', verb, path.startsWith('-') ? `./${path}` : path],
    ...(job.seed === SEED.default ? [] : [['--seed', String(job.seed)]]),
    ...changed.map(([name, value]) => ['--set', `${name}=${value}`]),
    ...job.faults.map((fault) => ['--fault', fault]),
    ...(job.settings ?? []).map((setting) => ['--setting', setting]),
  ].map((words) => words.map(shellWord).join(' '))
}

/** A run of a user's own code. The file cannot run it, so nothing here offers another run. */
export function StoredOwnRun({ opened, outline }: { opened: OpenedRun; outline: Outline }): ReactNode {
  const { ownCode: text } = useText({ en, zh })
  const fileText = useText({ en: fileEn, zh: fileZh })
  const language = useContext(LanguageContext)
  const { run, ...judging } = useStoredRun(opened)
  const { job, real, fileName, changes } = opened
  const origin = real ? fill(fileText.realOrigin, { server: serverName(real) }) : fileText.modelOrigin
  const isInDoubt = judging.isDisputed || !opened.today
  useTitle(outline.title)

  return (
    <article className="scenario own-run" data-digest={opened.digest}>
      <header className="scenario-head">
        <h1>{outline.title}</h1>
        <p>
          {fill(real ? text.onReal : text.onModel, {
            file: outline.path,
            ...(real && factsOf(real, language)),
          })}
        </p>
        <p>
          {text.replay} <CommandLine parts={replayOf(real ? 'validate' : 'run', job, outline)} />
        </p>
        {isInDoubt && <Judges opened={opened} {...judging} />}
      </header>
      <div className="scenario-stage">
        <div className="card scenario-verdict">
          <Verdict run={run} />
        </div>
        <PictureCard kind="timeline" run={run}>
          <ExportMenu run={run} origin={origin} />
        </PictureCard>
        <div className="card scenario-side">
          <OwnStory run={run} />
        </div>
      </div>
      <OwnPanels run={run} hasStates={!real} />
      <section className="card file-origin">
        <p>
          <b>{fill(fileText.openedFrom, { fileName })}</b> {fileText.unverified}
          {changes.map(({ kind, values }) => ` ${fill(fileText.changes[kind], valuesIn(values, language))}`)}
        </p>
        {!isInDoubt && <Judges opened={opened} {...judging} />}
        <div className="problem-actions">
          {judging.isDisputed && opened.today && (
            <button className="button" onClick={judging.onSwitch}>
              {judging.showsClaim ? fileText.showToday : fileText.showClaim}
            </button>
          )}
          <OpenButton className="button" />
        </div>
      </section>
      <Announcer run={run} />
    </article>
  )
}
