import './term.css'
import type { ReactNode } from 'react'
import type { TermId } from '../../course/glossary/find-terms.ts'

/** What has a job of its own for a click or a key, or is hidden from screen readers. No control may stand inside it. */
export const CONTROL = 'a, button, summary, label, [role=button], [aria-hidden=true]'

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
