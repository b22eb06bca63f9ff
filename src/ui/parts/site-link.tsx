import type { ComponentProps, ReactNode } from 'react'
import { useStore } from 'zustand'
import { formatAddress, isEmbed, type Address } from '../address/address.ts'
import { mainStore } from '../store.ts'

/** A link to another page of the site, in the reader's language and theme. From an embed it opens a new tab. */
export function SiteLink({ to, ...props }: { to?: Address } & ComponentProps<'a'>): ReactNode {
  const address = useStore(mainStore, (state) => state.address)
  const { lang, theme } = address
  return (
    <a
      href={to && formatAddress({ ...to, lang, theme })}
      target={isEmbed(address) ? '_blank' : undefined}
      {...props}
    />
  )
}
