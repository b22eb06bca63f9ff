import { useContext, type ReactNode } from 'react'
import { messageOf } from '../../../scenario/input-error.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { valuesIn } from '../../../scenario/text/wording.ts'
import { choicesOf, formatAddress, pathOf, PLAYGROUND } from '../../address/address.ts'
import { tabDrafts } from '../playground/keeping/drafts.ts'
import { factsOf } from '../../panels/proof/evidence.tsx'
import { usePage } from '../../store.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { Prose } from '../../text/prose.tsx'
import { en } from '../../panels/export/text.en.ts'
import { zh } from '../../panels/export/text.zh.ts'
import { OpenButton } from './choose-file.tsx'
import type { OpenedRun } from './opened.ts'
import type { Judging } from './retell.ts'
import type { Today } from './use-today.ts'

function Onward({ opened: { job, setup } }: { opened: OpenedRun }): ReactNode {
  const text = useText({ en, zh })
  const { lang, theme } = usePage((state) => state.address)
  const { source } = job
  if ('script' in source) {
    // The playground opens the latest draft.
    const takeAlong = (): void => {
      tabDrafts().save(source.script)
      const { seed, faults, settings } = setup ? choicesOf(setup) : PLAYGROUND
      location.hash = formatAddress({ ...PLAYGROUND, seed, faults, settings, lang, theme })
    }
    return (
      <button className="button" onClick={takeAlong}>
        {text.toPlayground}
      </button>
    )
  }
  if (!setup || !('scenarioId' in source)) return null
  const path = pathOf('s', source.scenarioId)
  return (
    <a className="button" href={formatAddress({ path, ...choicesOf(setup), lang, theme })}>
      {text.toScenario}
    </a>
  )
}

interface Props extends Judging {
  readonly opened: OpenedRun
  readonly today: Today
}

/** Whose verdict is shown, and what the other one is if they differ. */
export function Judges({
  opened: { claim, today },
  isDisputed,
  showsClaim,
}: Omit<Props, 'today'>): ReactNode {
  const { judges } = useText({ en, zh })
  const language = useContext(LanguageContext)
  if (!today) return claim && <p className="notice">{judges.claimOnly}</p>
  if (!claim) return <p>{judges.todayOnly}</p>
  if (!isDisputed) return <p>{showsClaim ? judges.claimBorneOut : judges.today}</p>
  const other = showsClaim ? today.account : claim
  const said = { title: other.title[language], detail: other.detail[language] }
  return (
    <p className="notice">
      <Prose>{fill(showsClaim ? judges.claimDisputed : judges.todayDisputed, said)}</Prose>
    </p>
  )
}

/** What the file says that it is, and what today's checkers and model make of it. It vouches for nothing. */
export function Provenance(props: Props): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  const { opened, today, showsClaim, onSwitch } = props
  const { fileName, job, real, changes } = opened
  const cause = today.kind === 'failed' ? messageOf(today.error, language) : ''
  const isTroubled = ['changed', 'differs', 'failed', 'unrunnable'].includes(today.kind)
  const choices = Object.entries(job.params).map(([name, value]) => `${name}=${value}`)
  return (
    <section className="card file-origin" data-today={today.kind}>
      <p>
        <b>{fill(text.openedFrom, { fileName })}</b>{' '}
        {real ? fill(text.claimsReal, factsOf(real, language)) : text.claimsModel} {text.unverified}
      </p>
      <Judges {...props} />
      <p className={isTroubled ? 'notice' : undefined} role="status">
        {fill(text.today[today.kind === 'identical' ? 'same' : today.kind], { cause })}
        {changes.map(({ kind, values }) => ` ${fill(text.changes[kind], valuesIn(values, language))}`)}
      </p>
      <p className="file-choices">
        {[
          fill(text.seed, { seed: String(job.seed) }),
          ...choices,
          ...job.faults,
          ...(job.settings ?? []),
        ].join(' · ')}
      </p>
      <div className="problem-actions">
        {opened.claim && opened.today && (
          <button className="button" onClick={onSwitch}>
            {showsClaim ? text.showToday : text.showClaim}
          </button>
        )}
        <Onward opened={opened} />
        <OpenButton className="button" />
      </div>
    </section>
  )
}
