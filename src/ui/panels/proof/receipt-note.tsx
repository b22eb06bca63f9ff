import { useContext, type ReactNode } from 'react'
import type { Setup } from '../../../scenario/setup.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { choicesOf } from '../../address/address.ts'
import { SiteLink } from '../../parts/site-link.tsx'
import { usePage } from '../../store.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { Prose } from '../../text/prose.tsx'
import { formatParam } from '../../text/size.ts'
import { factsOf } from './evidence.tsx'
import type { Standing } from './standing.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

export function RunLink({ setup, children }: { setup: Setup; children: string }): ReactNode {
  const { path } = usePage(({ address }) => address)
  return <SiteLink to={{ path, ...choicesOf(setup) }}>{children}</SiteLink>
}

function Differences({
  here,
  recorded,
  names,
}: {
  here: Setup
  recorded: Setup
  names: readonly string[]
}): ReactNode {
  const text = useText({ en, zh })
  const { scenario } = here
  const labels = scenario.text[useContext(LanguageContext)].params
  const show = (name: string, { params }: Setup): string =>
    formatParam(name, params[name]!, scenario.params[name]!)
  const rows = names.map((name) => ({
    label: labels[name]!,
    recorded: show(name, recorded),
    here: show(name, here),
  }))
  if (recorded.seed !== here.seed)
    rows.push({ label: text.seed, recorded: String(recorded.seed), here: String(here.seed) })
  return (
    <ul className="proof-differences">
      {rows.map((row) => (
        <li key={row.label}>
          <Prose>{fill(text.difference, row)}</Prose>
        </li>
      ))}
    </ul>
  )
}

/** Why the receipt proves nothing of this run, and the way to the run that it is of. */
export function ReceiptNote({ setup, standing }: { setup: Setup; standing: Standing }): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  if (standing.kind === 'unstageable' || standing.kind === 'recorded') return null
  if (!('receipt' in standing)) return <p className="proof-quiet">{text[standing.kind]}</p>
  const { saved, setup: recorded } = standing.receipt
  return (
    <>
      <p>
        <b>{text.unproved}</b> {fill(text.receipts[standing.kind], factsOf(saved, language))}{' '}
        {saved.real.commands === 0 && `${text.recordedNone} `}
        <RunLink setup={recorded}>{text.openRecorded}</RunLink>
      </p>
      {'names' in standing && <Differences here={setup} recorded={recorded} names={standing.names} />}
    </>
  )
}
