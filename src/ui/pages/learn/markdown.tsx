import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked'
import { createElement, Fragment, useContext, useMemo, type ReactNode } from 'react'
import { splitByTerms, type TermId } from '../../../course/glossary/find-terms.ts'
import { about, topicOf } from '../../../course/topics.ts'
import type { Language } from '../../../scenario/text/phrase.ts'
import { parseAddress } from '../../address/address.ts'
import { SiteLink } from '../../parts/site-link.tsx'
import { LanguageContext } from '../../text/language.ts'
import { COMMON_TERMS, keepQuantities } from '../../text/prose.tsx'
import { Term } from '../../text/term.tsx'

interface Setting {
  readonly language: Language
  /** The terms that are marked already, and so are left plain. Without it none is marked. */
  readonly marked?: Set<TermId>
}

function together(nodes: ReactNode[]): ReactNode {
  return createElement(Fragment, null, ...nodes)
}

function drawWords(text: string, { language, marked }: Setting): ReactNode {
  // A line break in the file would become a space, which Chinese does not have.
  const words = text.replace(/(?<=[^\p{ASCII}])\n(?=[^\p{ASCII}])/gu, language === 'zh' ? '' : ' ')
  return together(
    splitByTerms(words, language).map((part) => {
      if (typeof part === 'string') return together(keepQuantities(part))
      if (!marked || marked.has(part.id)) return part.text
      marked.add(part.id)
      return (
        <Term key={part.id} id={part.id}>
          {part.text}
        </Term>
      )
    }),
  )
}

function drawLink(href: string, children: ReactNode): ReactNode {
  const topic = topicOf(href)
  if (!topic)
    return href.startsWith('#') ? (
      <SiteLink to={parseAddress(href)}>{children}</SiteLink>
    ) : (
      <a href={href}>{children}</a>
    )
  return (
    <span className="pointer" tabIndex={0} {...about(topic)}>
      {children}
    </span>
  )
}

const MOST_NARROW_COLUMNS = 3
const MOST_NARROW_LETTERS = 40

/** Too many columns of words for a phone, where each row becomes a block. */
function isWide({ header, rows }: Tokens.Table): boolean {
  return (
    header.length > MOST_NARROW_COLUMNS &&
    rows.some((cells) => cells.map(({ text }) => text).join('').length > MOST_NARROW_LETTERS)
  )
}

function drawToken(token: MarkedToken, setting: Setting): ReactNode {
  const draw = (tokens: Token[]): ReactNode => drawTokens(tokens, setting)
  switch (token.type) {
    case 'text':
      return token.tokens ? draw(token.tokens) : drawWords(token.text, setting)
    case 'paragraph':
      return <p>{draw(token.tokens)}</p>
    case 'strong':
    case 'em':
    case 'blockquote':
      return createElement(token.type, null, draw(token.tokens))
    case 'codespan':
      return <code>{token.text}</code>
    case 'code':
      return <pre tabIndex={0}>{token.text}</pre>
    case 'link':
      return drawLink(token.href, drawTokens(token.tokens, { language: setting.language }))
    case 'list':
      return createElement(
        token.ordered ? 'ol' : 'ul',
        null,
        ...token.items.map(({ tokens }) => createElement('li', null, draw(tokens))),
      )
    case 'table': {
      const row = (cells: typeof token.header): ReactNode =>
        createElement(
          'tr',
          null,
          ...cells.map(({ header, tokens }, column) =>
            createElement(header ? 'th' : 'td', { 'data-column': token.header[column]!.text }, draw(tokens)),
          ),
        )
      return (
        <div className="lesson-table" data-wide={isWide(token) || undefined} tabIndex={0}>
          <table>
            <thead>{row(token.header)}</thead>
            <tbody>{together(token.rows.map(row))}</tbody>
          </table>
        </div>
      )
    }
    default:
      return token.type === 'escape' ? token.text : token.raw.trim()
  }
}

function drawTokens(tokens: Token[], setting: Setting): ReactNode {
  return together(tokens.map((token) => drawToken(token as MarkedToken, setting)))
}

/** Paragraphs, lists and tables. Each term that is not yet in `marked` is marked once, and added to it. */
export function drawMarkdown(markdown: string, language: Language, marked: Set<TermId>): ReactNode {
  return drawTokens(Lexer.lex(markdown), { language, marked })
}

/** One paragraph's worth, with no element around it. */
export function Sentence({ children, marksTerms }: { children: string; marksTerms?: boolean }): ReactNode {
  const language = useContext(LanguageContext)
  return useMemo(
    () =>
      drawTokens(Lexer.lexInline(children), {
        language,
        marked: marksTerms ? new Set(COMMON_TERMS) : undefined,
      }),
    [children, language, marksTerms],
  )
}
