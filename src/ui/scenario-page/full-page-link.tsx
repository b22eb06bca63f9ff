import type { ReactNode } from 'react'
import { formatAddress, pathOf } from '../address/address.ts'
import { usePage } from '../store.ts'
import { useText } from '../text/language.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

export function FullPageLink({ scenarioId }: { scenarioId: string }): ReactNode {
  const href = usePage(({ address, t }) => formatAddress({ ...address, t, path: pathOf('s', scenarioId) }))
  return (
    <a className="link-button" href={href} target="_blank">
      {useText({ en, zh }).openFull} ↗
    </a>
  )
}
