import { useContext, type ReactNode } from 'react'
import { formatFault, parseFault } from '../../../faults/notation.ts'
import type { InputError } from '../../../scenario/input-error.ts'
import { CATALOGUE, formatAddress, isEmbed, THEME_CHOICES } from '../../address/address.ts'
import { useFailureReport } from '../embed/host.ts'
import { currentAddress, usePage } from '../../store.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { useTitle } from './header.tsx'

function isNamedBy({ values }: InputError, typed: string): boolean {
  const fault = parseFault(typed)
  return values.fault === (fault ? formatFault(fault) : typed)
}

/** Says what is wrong with the address, and offers the nearest one that works. */
export function BadAddress({ error }: { error: InputError }): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  const address = usePage((state) => state.address)
  useTitle(text.badAddress)
  useFailureReport('bad-address', error.messageIn(language))
  const isLanguageBad = error.key === 'unknown-language'
  const isPathBad = /^unknown-(route|scenario|lesson|figure)$/.test(error.key)
  const lang = isLanguageBad ? undefined : address.lang
  const theme = THEME_CHOICES.find((name) => name === address.theme)
  const isThemeBad = error.key === 'unknown-theme'
  const badOption = error.key === 'unknown-panel' ? 'panels' : error.key === 'bad-autoplay' && 'autoplay'
  const kept =
    isLanguageBad || isThemeBad || badOption ? currentAddress() : { path: address.path, params: {} }
  const nearest = { ...kept, lang, theme, ...(badOption && { [badOption]: undefined }) }
  const faults = address.faults?.filter((typed) => !isNamedBy(error, typed))
  const isFaultBad = faults?.length !== address.faults?.length
  return (
    <section className="card problem" role="alert">
      <h1>{text.badAddress}</h1>
      <p>{error.messageIn(language)}</p>
      <div className="problem-actions">
        {isFaultBad && (
          <a className="button primary" href={formatAddress({ ...address, faults })}>
            {text.dropFault}
          </a>
        )}
        {!isPathBad && (
          <a className={isFaultBad ? 'button' : 'button primary'} href={formatAddress(nearest)}>
            {isLanguageBad
              ? text.dropLanguage
              : isThemeBad
                ? text.dropTheme
                : badOption
                  ? text.dropOption
                  : text.openDefaults}
          </a>
        )}
        <a
          className="button"
          href={formatAddress({ ...CATALOGUE, lang, theme })}
          target={isEmbed(address) ? '_blank' : undefined}
        >
          {text.allScenarios}
        </a>
      </div>
    </section>
  )
}
