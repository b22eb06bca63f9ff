import './frame.css'
import { useContext, useEffect, useId, type ReactNode } from 'react'
import {
  CATALOGUE,
  GLOSSARY,
  HOME,
  lessonAddress,
  pathOf,
  PLAYGROUND,
  type Address,
} from '../../address/address.ts'
import { urlOf } from '../../address/location.ts'
import { shownMoment } from '../../panels/export/moment.ts'
import { SiteLink } from '../../parts/site-link.tsx'
import { currentAddress, setLanguage } from '../../store.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { ThemeSwitch } from '../../theme/theme-switch.tsx'
import { EmbedButton } from '../embed/dialog/embed-button.tsx'
import { CopyButton } from './copy-button.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

export function useTitle(title: string): void {
  useEffect(() => void (document.title = `${title} · Faultline`), [title])
}

/** Buttons that stand in the header where it is wide, and fold into a menu where it is not. */
function MoreMenu({ children }: { children: ReactNode }): ReactNode {
  const text = useText({ en, zh })
  const id = useId()
  return (
    <>
      <button className="frame-more" aria-label={text.more} popoverTarget={id}>
        <svg width={24} height={24} display="block" aria-hidden>
          <path d="M5 12h0m7 0h0m7 0h0" stroke="currentColor" strokeWidth={3.5} strokeLinecap="round" />
        </svg>
      </button>
      <div id={id} popover="auto" className="frame-menu">
        {children}
      </div>
    </>
  )
}

function linkToMoment(): string {
  const address = currentAddress()
  return urlOf({ ...address, t: shownMoment() ?? address.t })
}

export function Header({ scenarioId }: { scenarioId?: string }): ReactNode {
  const text = useText({ en, zh })
  const otherLanguage = useContext(LanguageContext) === 'en' ? 'zh' : 'en'
  const link = (label: string, to: Address, className?: string): ReactNode => (
    <SiteLink className={className} to={to}>
      {label}
    </SiteLink>
  )
  return (
    <header className="frame" data-shares={scenarioId !== undefined}>
      <nav>
        {link('Faultline', HOME, 'frame-name')}
        {link(text.learn, lessonAddress())}
        {link(text.scenarios, CATALOGUE, 'frame-scenarios')}
        {link(text.playground, PLAYGROUND, 'frame-playground')}
        <span className="frame-gap" />
        {scenarioId !== undefined && (
          <CopyButton label={text.share} hint={text.shareHint} content={linkToMoment} />
        )}
        <MoreMenu>
          {scenarioId !== undefined && (
            <EmbedButton
              label={text.embed}
              hint={text.embedHint}
              address={() => ({ ...currentAddress(), path: pathOf('embed', scenarioId), zoom: undefined })}
            />
          )}
          {link(text.scenarios, CATALOGUE, 'frame-folded')}
          {link(text.playground, PLAYGROUND, 'frame-folded')}
          {link(text.glossary, GLOSSARY)}
          <ThemeSwitch />
        </MoreMenu>
        <button lang={otherLanguage} onClick={() => setLanguage(otherLanguage)}>
          {text.otherLanguage}
        </button>
      </nav>
    </header>
  )
}
