import './frame.css'
import { useContext, type ReactNode } from 'react'
import { formatAddress, HOME, pathOf } from '../address/address.ts'
import { urlOf } from '../address/location.ts'
import { currentAddress, setLanguage, usePage } from '../store.ts'
import { LanguageContext, useText } from '../text/language.ts'
import { CopyButton } from './copy-button.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const EMBED_HEIGHT_PX = 860

function embedSnippet(scenarioId: string): string {
  // In an inert document the frame loads nothing, and the browser does the escaping.
  const frame = document.implementation.createHTMLDocument().createElement('iframe')
  frame.src = urlOf({ ...currentAddress(), path: pathOf('embed', scenarioId) })
  frame.title = document.title
  frame.width = '100%'
  frame.height = String(EMBED_HEIGHT_PX)
  frame.loading = 'lazy'
  frame.setAttribute('style', 'border: 0')
  return frame.outerHTML
}

export function Header({ scenarioId }: { scenarioId?: string }): ReactNode {
  const text = useText({ en, zh })
  const otherLanguage = useContext(LanguageContext) === 'en' ? 'zh' : 'en'
  const home = formatAddress({ ...HOME, lang: usePage((state) => state.address.lang) })
  return (
    <header className="frame">
      <nav>
        <a className="frame-name" href={home}>
          Faultline
        </a>
        <a href={home}>{text.scenarios}</a>
        <span className="frame-gap" />
        {scenarioId !== undefined && (
          <>
            <CopyButton label={text.share} hint={text.shareHint} content={() => urlOf(currentAddress())} />
            <CopyButton label={text.embed} hint={text.embedHint} content={() => embedSnippet(scenarioId)} />
          </>
        )}
        <button lang={otherLanguage} onClick={() => setLanguage(otherLanguage)}>
          {text.otherLanguage}
        </button>
      </nav>
    </header>
  )
}
