import { useContext, type ReactNode } from 'react'
import { CARDS } from 'virtual:cards'
import { pathOf } from '../../address/address.ts'
import { SiteLink } from '../../parts/site-link.tsx'
import { LanguageContext } from '../../text/language.ts'

interface Props {
  readonly id: string
  readonly variant?: string
  /** By default, the scenario's title. */
  readonly children?: ReactNode
}

export function ScenarioLink({ id, variant, children }: Props): ReactNode {
  const language = useContext(LanguageContext)
  return (
    <SiteLink to={{ path: pathOf('s', id), params: {}, variant }}>
      {children ?? CARDS[id]!.text[language].title}
    </SiteLink>
  )
}
