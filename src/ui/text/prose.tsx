import { useContext, type ReactNode } from 'react'
import { splitByTerms, type TermId } from '../../course/glossary/find-terms.ts'
import { asTyped, CODE } from '../../scenario/text/literal.ts'
import { LanguageContext } from './language.ts'
import { Term } from './term.tsx'

const QUANTITY = /(\d[\d,.]* (?:(?:[mµ]?s|min|[kKMG]?i?B|bytes?|bits?)\b|毫秒|秒|分钟|字节|[个次条倍位]))/

/** A number stays on one line with its unit. */
export function keepQuantities(words: string): ReactNode[] {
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

/** Nearly every sentence has these, so only a page's list of terms and its pictures explain them. */
export const COMMON_TERMS: readonly TermId[] = ['master', 'replica']
/** Code that is a command, a reply or a setting. Any other word there may be the name of a key. */
const OF_REDIS = /[A-Z-]|^([so]down|maxmemory|appendfsync)$/

interface Props {
  readonly children: string
  /** Which of the glossary's terms are marked, each where it first comes. */
  readonly marks?: (id: TermId) => boolean
}

export const NO_TERMS = (): boolean => false

/** A sentence in which what stands between backticks is code. A lone one, as a user's text may have, stays. */
export function Prose({ children, marks = () => true }: Props): ReactNode {
  const language = useContext(LanguageContext)
  const done = new Set(COMMON_TERMS)

  function withTerms(words: string, isCode: boolean): ReactNode[] {
    return splitByTerms(words, language).map((part, index) => {
      if (typeof part === 'string') return isCode ? part : keepQuantities(part)
      const { id, text } = part
      const isOtherCode = isCode && !(OF_REDIS.test(text) && words.replace(/^\+/, '') === text)
      if (isOtherCode || done.has(id) || !marks(id)) return text
      done.add(id)
      return (
        <Term key={index} id={id}>
          {text}
        </Term>
      )
    })
  }

  return children
    .split(CODE)
    .map(asTyped)
    .map((part, index) =>
      index % 2 === 1 ? <code key={index}>{withTerms(part, true)}</code> : withTerms(part, false),
    )
}

/** The same sentence for a place that takes no markup, such as a tooltip. */
export function plain(sentence: string): string {
  return asTyped(sentence.replace(CODE, '$1'))
}
