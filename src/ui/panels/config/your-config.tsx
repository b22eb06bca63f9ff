import { lazy, Suspense, type ReactNode } from 'react'
import type { Setup } from '../../../scenario/setup.ts'
import { isEmbed } from '../../address/address.ts'
import { Boundary } from '../../pages/frame/boundary.tsx'
import { usePage } from '../../store.ts'

const ConfigPanel = lazy(async () => ({ default: (await import('./config-panel.tsx')).ConfigPanel }))

/** An embed loads the panel only if its address has settings to account for. */
export function YourConfig(props: { setup?: Setup; script?: string }): ReactNode {
  const isWanted = usePage(({ address }) => !isEmbed(address) || Boolean(address.settings?.length))
  return (
    <Boundary resetKey={props.setup}>
      <Suspense>{isWanted && <ConfigPanel {...props} />}</Suspense>
    </Boundary>
  )
}
