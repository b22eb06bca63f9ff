import { useContext, type ReactNode } from 'react'
import { messageOf } from '../../../scenario/input-error.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import type { Job } from '../../../validate/job.ts'
import { formatAddress, pathOf, PLAYGROUND } from '../../address/address.ts'
import { drafts } from '../../playground/keeping/drafts.ts'
import { factsOf } from '../../proof/evidence.tsx'
import { usePage } from '../../store.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { en } from '../text.en.ts'
import { zh } from '../text.zh.ts'
import { OpenButton } from './open-button.tsx'
import type { OpenedRun } from './opened.ts'
import type { Today } from './use-today.ts'

function Onward({ job: { source, variant, seed, params, faults } }: { job: Job }): ReactNode {
  const text = useText({ en, zh })
  const { lang, theme } = usePage((state) => state.address)
  if ('script' in source) {
    // The playground opens the latest draft.
    const takeAlong = (): void => {
      drafts.save(source.script)
      location.hash = formatAddress({ ...PLAYGROUND, lang, theme })
    }
    return (
      <button className="button" onClick={takeAlong}>
        {text.toPlayground}
      </button>
    )
  }
  const typed = Object.fromEntries(Object.entries(params).map(([name, value]) => [name, String(value)]))
  const path = pathOf('s', source.scenarioId)
  return (
    <a
      className="button"
      href={formatAddress({ path, variant, seed: String(seed), params: typed, faults, lang, theme })}
    >
      {text.toScenario}
    </a>
  )
}

/** What the file says that it is, and what today's model makes of it. It vouches for nothing. */
export function Provenance({ opened, today }: { opened: OpenedRun; today: Today }): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  const { fileName, job, real } = opened
  const cause = today.kind === 'failed' ? messageOf(today.error, language) : ''
  const isTroubled = ['changed', 'differs', 'failed'].includes(today.kind)
  const choices = Object.entries(job.params).map(([name, value]) => `${name}=${value}`)
  return (
    <section className="card file-origin" data-today={today.kind}>
      <p>
        <b>{fill(text.openedFrom, { fileName })}</b>{' '}
        {real ? fill(text.claimsReal, factsOf(real, language)) : text.claimsModel} {text.unverified}
      </p>
      <p className={isTroubled ? 'notice' : undefined} role="status">
        {fill(text.today[today.kind === 'identical' ? 'same' : today.kind], { cause })}
      </p>
      <p className="file-choices">
        {[fill(text.seed, { seed: String(job.seed) }), ...choices, ...job.faults].join(' · ')}
      </p>
      <div className="problem-actions">
        <Onward job={job} />
        <OpenButton className="button" />
      </div>
    </section>
  )
}
