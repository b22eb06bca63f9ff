import type { ReactNode } from 'react'
import { asTyped, CODE } from '../../scenario/text/literal.ts'

const QUANTITY = /(\d[\d,.]* (?:(?:[mµ]?s|min|[kKMG]?i?B|bytes?|bits?)\b|毫秒|秒|分钟|字节|[个次条倍位]))/

/** A number stays on one line with its unit. */
function keepQuantities(words: string): ReactNode[] {
  return words.split(QUANTITY).map((part, index) =>
    index % 2 === 1 ? (
      <span key={index} className="quantity">
        {part}
      </span>
    ) : (
      part
    ),
  )
}

/** A sentence in which what stands between backticks is code. A lone one, as a user's text may have, stays. */
export function Prose({ children }: { children: string }): ReactNode {
  return children
    .split(CODE)
    .map(asTyped)
    .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : keepQuantities(part)))
}

/** The same sentence for a place that takes no markup, such as a tooltip. */
export function plain(sentence: string): string {
  return asTyped(sentence.replace(CODE, '$1'))
}
