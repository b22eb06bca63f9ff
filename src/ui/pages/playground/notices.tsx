import { useState, type ReactNode } from 'react'
import { SEED } from '../../../scenario/setup.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { choose } from '../../store.ts'
import { useFailureReport } from '../embed/host.ts'
import { useText } from '../../text/language.ts'
import { tabDrafts } from './keeping/drafts.ts'
import { MOST_PACKED_LETTERS, MOST_UNPACKED_BYTES } from '../../../source/links.ts'
import { kindOf, type Kind } from './keeping/kinds.ts'
import type { Desk, Opened } from './keeping/use-desk.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { useAdded } from './use-script-run.ts'

const LINK_LIMITS = { letters: MOST_PACKED_LETTERS, sizeKb: MOST_UNPACKED_BYTES / 1024 }

export function tooLargeIn(text: typeof en, kind: Kind): string {
  return fill(text.tooLarge, { ...LINK_LIMITS, noun: text.kinds[kind].noun })
}

/** What is wrong with the link that was opened, or with keeping the text. */
export function Notices({ desk, opened: { kind, linkFault } }: { desk: Desk; opened: Opened }): ReactNode {
  const text = useText({ en, zh })
  const { noun } = text.kinds[kind]
  const badLink = linkFault && fill(text.linkFaults[linkFault], { ...LINK_LIMITS, noun })
  useFailureReport('bad-address', badLink)
  const messages = [
    badLink,
    desk.keepingFault && fill(text[desk.keepingFault], { noun }),
    !desk.fitsAddress && tooLargeIn(text, kind),
  ]
  return messages.map(
    (message, index) =>
      message && (
        <p key={index} className="notice" role="alert">
          {message}
        </p>
      ),
  )
}

/** For a program that was pasted into a script, or the reverse. */
export function OtherKindOffer({ desk, opened }: { desk: Desk; opened: Opened }): ReactNode {
  const text = useText({ en, zh })
  const [declined, setDeclined] = useState<{ paste: Opened['paste'] }>()
  const { kind, paste } = opened
  const other = kindOf(paste?.stray ?? opened.text) ?? kind
  if (other === kind || (declined && declined.paste === paste)) return null

  // Either button goes away, so each hands the focus on.
  function accept(): void {
    document.querySelector<HTMLElement>('.playground-head [aria-pressed=false]')?.focus()
    desk.moveTo(other)
  }

  function decline(): void {
    document.querySelector<HTMLElement>('.cm-content')?.focus()
    setDeclined({ paste })
  }

  return (
    <div className="notice playground-offer" role="alert">
      <p>
        {text.kinds[other].looksLike} {paste && fill(text.staysKept, { noun: text.kinds[kind].noun })}
      </p>
      <button className="button primary" onClick={accept}>
        {text.kinds[other].openAs}
      </button>
      <button className="link-button" onClick={decline}>
        {text.keepHere}
      </button>
    </div>
  )
}

/** Nothing in the editor shows that the address adds to the run. */
export function AddedNotice(): ReactNode {
  const text = useText({ en, zh })
  const { seed, faults = [] } = useAdded()
  if (seed === undefined && faults.length === 0) return null
  const values = { seed: seed ?? String(SEED.default), faults: faults.join(' ') }
  return (
    <p className="notice">
      {fill(faults.length > 0 ? text.addedFaults : text.addedSeed, values)}{' '}
      <button className="link-button" onClick={() => choose({ seed: undefined, faults: undefined })}>
        {text.dropAdded}
      </button>
    </p>
  )
}

export function BackToDraft({ desk }: { desk: Desk }): ReactNode {
  const text = useText({ en, zh })
  return (
    tabDrafts().list().length > 0 && (
      <button
        className="link-button"
        title={fill(text.visiting, { noun: text.kinds[desk.opened!.kind].noun })}
        onClick={desk.openLatest}
      >
        ← {text.back}
      </button>
    )
  )
}
