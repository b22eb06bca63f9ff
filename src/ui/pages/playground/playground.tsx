import '../scenario/scenario-page.css'
import './playground.css'
import { lazy, Suspense, type ReactNode } from 'react'
import { isEmbed, PLAYGROUND } from '../../address/address.ts'
import { useShows } from '../embed/embed-frame.tsx'
import { useTitle } from '../frame/header.tsx'
import { FullPageLink } from '../scenario/full-page-link.tsx'
import { usePage } from '../../store.ts'
import { useText } from '../../text/language.ts'
import { Bench } from './bench.tsx'
import { useDesk } from './keeping/use-desk.ts'
import { AddedNotice, BackToDraft, Notices, OtherKindOffer } from './notices.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { KindSwitch, Toolbar } from './toolbar.tsx'

const OpenProgram = lazy(async () => ({
  default: (await import('./program-editor/open-program.tsx')).OpenProgram,
}))

export function Playground(): ReactNode {
  const text = useText({ en, zh })
  const isFull = usePage(({ address }) => !isEmbed(address))
  const desk = useDesk(!isFull)
  const { opened } = desk
  const hasScript = useShows()('script')
  const fullPageLink = <FullPageLink path={PLAYGROUND.path} />
  useTitle(text.title)
  if (!opened) return null

  const { kind, serial } = opened
  // An embed has no draft to show in place of a bad link's program.
  const isEmpty = !isFull && opened.linkFault !== undefined
  const beside = isFull ? !opened.draft && <BackToDraft desk={desk} /> : fullPageLink
  return (
    <article className="playground">
      {isFull && (
        <header className="playground-head">
          <h1>{text.title}</h1>
          <KindSwitch desk={desk} kind={kind} />
          <p>{text.kinds[kind].lead}</p>
          <Toolbar desk={desk} opened={opened} />
        </header>
      )}
      {!isFull && (kind === 'script' ? !hasScript : isEmpty) && (
        <header className="embed-link">{fullPageLink}</header>
      )}
      <Notices desk={desk} opened={opened} />
      {isFull && <OtherKindOffer key={`offer ${serial}`} desk={desk} opened={opened} />}
      {kind === 'script' ? (
        <>
          <AddedNotice />
          <Bench key={serial} text={opened.text} onEdit={desk.edit} hasProof={isFull}>
            {beside}
          </Bench>
        </>
      ) : isEmpty ? null : (
        <Suspense key={serial}>
          <OpenProgram text={opened.text} onEdit={desk.edit}>
            {beside}
          </OpenProgram>
        </Suspense>
      )}
    </article>
  )
}
