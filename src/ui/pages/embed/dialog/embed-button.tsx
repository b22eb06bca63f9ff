import { lazy, Suspense, useState, type ReactNode } from 'react'
import type { Address } from '../../../address/address.ts'
import { mainStore } from '../../../store.ts'
import { Boundary } from '../../frame/boundary.tsx'

const EmbedDialog = lazy(async () => ({ default: (await import('./embed-dialog.tsx')).EmbedDialog }))

interface ButtonProps {
  readonly className?: string
  readonly label: string
  readonly hint: string
  /** The embed of what is open now. Undefined if it cannot have one. */
  readonly address: () => Address | Promise<Address | undefined>
}

export function EmbedButton({ className, label, hint, address }: ButtonProps): ReactNode {
  const [opened, setOpened] = useState<Address>()

  async function open(): Promise<void> {
    mainStore.setState({ isPlaying: false })
    setOpened(await address())
  }

  return (
    <>
      <button className={className} title={hint} aria-haspopup="dialog" onClick={() => void open()}>
        {label}
      </button>
      {opened && (
        <Boundary>
          <Suspense>
            <EmbedDialog opened={opened} onClose={() => setOpened(undefined)} />
          </Suspense>
        </Boundary>
      )}
    </>
  )
}
