import './term.css'
import { useEffect, useState, type ReactNode } from 'react'
import type { TermId } from '../../course/glossary/find-terms.ts'

/** What has a job of its own for a click or a key, or is hidden from screen readers. No control may stand inside it. */
export const CONTROL = 'a, button, summary, label, [role=button], [aria-hidden=true]'
/** Where labels explain themselves without being marked. */
export const PICTURES = '.picture-canvas, .figure-canvas, [data-panel=topology]'

function becomeControl(term: HTMLElement | null): void {
  if (!term || term.parentElement!.closest(CONTROL)) return
  term.tabIndex = 0
  term.role = 'button'
}

/** Words that the glossary explains. It is a span because a button cannot break across lines. */
export function Term({ id, children }: { id: TermId; children: ReactNode }): ReactNode {
  return (
    <span className="term" data-term={id} ref={becomeControl}>
      {children}
    </span>
  )
}

/** Explains the terms of the whole page. The definitions load when the reader first comes near one. */
export function TermHelp(): ReactNode {
  const [popover, setPopover] = useState<ReactNode>()
  useEffect(() => {
    const listening = new AbortController()
    let last: Event | undefined
    let loading: Promise<void> | undefined

    async function load(): Promise<void> {
      const { TermPopover } = await import('../pages/glossary/popover.tsx')
      const missed = (): Event | undefined => {
        listening.abort()
        return last
      }
      setPopover(<TermPopover missed={missed} />)
    }

    function notice(event: Event): void {
      last = event
      if (!(event.target instanceof Element && event.target.closest(`.term, ${PICTURES}`))) return
      // With no network the page goes on without definitions.
      loading ??= load().catch(() => (loading = undefined))
    }

    for (const type of ['pointermove', 'click', 'focusin', 'keydown'])
      addEventListener(type, notice, { signal: listening.signal, capture: true })
    return () => listening.abort()
  }, [])
  return popover
}
