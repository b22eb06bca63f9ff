import { useCallback, useContext, type ReactNode } from 'react'
import type { Outline } from '../../../own-code/outline.ts'
import { programOf } from '../../../own-code/own-source.ts'
import { shellWord } from '../../../scenario/replay.ts'
import { SEED } from '../../../scenario/setup.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { valuesIn } from '../../../scenario/text/wording.ts'
import type { Job } from '../../../source/job.ts'
import { linkToProgram } from '../../../source/links.ts'
import { Announcer } from '../../panels/access/announcer.tsx'
import { ExportMenu } from '../../panels/export/export-menu.tsx'
import { en as fileEn } from '../../panels/export/text.en.ts'
import { zh as fileZh } from '../../panels/export/text.zh.ts'
import { OwnPanels, OwnStory } from '../../panels/own-code/own-panels.tsx'
import { titleOf } from '../../panels/own-code/title.ts'
import { factsOf, serverName } from '../../panels/proof/evidence.tsx'
import { CommandLine } from '../../parts/command-line.tsx'
import { useLoaded } from '../../parts/use-loaded.ts'
import { usePage } from '../../store.ts'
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

function changedIn(job: Job, { params }: Outline): [string, number][] {
  return Object.entries(job.params).filter(([name, value]) => params[name] !== value)
}

/** From the job as it was stored, since today's checks may refuse to make a setup of it. */
export function replayOf(verb: 'run' | 'validate', job: Job, outline: Outline): string[] {
  const { path } = outline
  return [
    ['npx', 'faultline', verb, path.startsWith('-') ? `./${path}` : path],
    ...(job.seed === SEED.default ? [] : [['--seed', String(job.seed)]]),
    ...changedIn(job, outline).map(([name, value]) => ['--set', `${name}=${value}`]),
    ...job.faults.map((fault) => ['--fault', fault]),
    ...(job.settings ?? []).map((setting) => ['--setting', setting]),
  ].map((words) => words.map(shellWord).join(' '))
}

/** Opens the run's program in the playground, with the same seed, parameters and faults. */
function ToEditor({ text, job, outline }: { text: string; job: Job; outline: Outline }): ReactNode {
  const { ownCode: words } = useText({ en, zh })
  const { lang, theme } = usePage((state) => state.address)
  const link = useCallback(
    (program: string) =>
      linkToProgram(program, {
        ...job,
        seed: job.seed === SEED.default ? undefined : String(job.seed),
        params: Object.fromEntries(changedIn(job, outline)),
        lang,
        theme,
      }),
    [job, outline, lang, theme],
  )
  const href = useLoaded(link, text)
  return (
    href && (
      <a className="button primary" href={href}>
        {words.toEditor}
      </a>
    )
  )
}

/** A run of a user's own code. Nothing here runs it. */
export function StoredOwnRun({ opened, outline }: { opened: OpenedRun; outline: Outline }): ReactNode {
  const { ownCode: text } = useText({ en, zh })
  const fileText = useText({ en: fileEn, zh: fileZh })
  const language = useContext(LanguageContext)
  const { run, ...judging } = useStoredRun(opened)
  const { job, real, fileName, changes } = opened
  const origin = real ? fill(fileText.realOrigin, { server: serverName(real) }) : fileText.modelOrigin
  const isInDoubt = judging.isDisputed || !opened.today
  const title = titleOf({ ...run.setup, source: job.source }, language)
  const program = programOf(job.source)
  useTitle(title)

  return (
    <article className="scenario own-run" data-digest={opened.digest}>
      <header className="scenario-head">
        <h1>{title}</h1>
        {program && <ToEditor text={program.text} job={job} outline={outline} />}
        <p>
          {fill(real ? text.onReal : program ? text.ofProgram : text.onModel, {
            file: outline.path,
            ...(real && factsOf(real, language)),
          })}
        </p>
        <p>
          {program ? text.replayProgram : text.replay}{' '}
          <CommandLine parts={replayOf(real ? 'validate' : 'run', job, outline)} />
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
