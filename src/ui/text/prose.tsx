import type { ReactNode } from 'react'

/** A sentence in which what stands between backticks is code. */
export function Prose({ children }: { children: string }): ReactNode {
  return children.split('`').map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))
}

/** The same sentence for a place that takes no markup, such as a tooltip. */
export function plain(sentence: string): string {
  return sentence.replaceAll('`', '')
}
