import { useId, useState, type ReactNode } from 'react'
import { useText } from '../text/language.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

interface Props {
  readonly className?: string
  readonly label: string
  readonly hint: string
  readonly content: () => string | Promise<string>
}

/** Copies a text and shows it too, since a page served over plain HTTP has no clipboard. */
export function CopyButton({ className, label, hint, content }: Props): ReactNode {
  const text = useText({ en, zh })
  const id = useId()
  const [shown, setShown] = useState('')
  const [status, setStatus] = useState<'copied' | 'notCopied'>()

  async function copy(): Promise<void> {
    const value = await content()
    setShown(value)
    try {
      await navigator.clipboard.writeText(value)
      setStatus('copied')
    } catch {
      setStatus('notCopied')
    }
  }

  return (
    <>
      <button
        className={className}
        title={hint}
        popoverTarget={id}
        popoverTargetAction="show"
        onClick={() => void copy()}
      >
        {label}
      </button>
      <div id={id} popover="auto" className="card frame-copy">
        <output>{status && text[status]}</output>
        <textarea
          readOnly
          rows={5}
          aria-label={hint}
          value={shown}
          onFocus={({ target }) => target.select()}
        />
      </div>
    </>
  )
}
