import { useLayoutEffect, useRef, type ReactNode } from 'react'
import { flatten } from '../../../scenario/script/expectation.ts'
import type { ScriptReply } from '../../../scenario/script/replies.ts'
import { lineAt } from '../../../scenario/script/stops.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { tokensOf } from '../../pages/playground/editor/tokens.ts'
import type { PictureProps } from '../../run-view.ts'
import { useText } from '../../text/language.ts'
import { rowsOf } from './rows.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

function Command({ text }: { text: string }): ReactNode {
  const name = tokensOf(text).find(({ kind }) => kind === 'command')
  if (!name) return <code>{text}</code>
  return (
    <code>
      {text.slice(0, name.from)}
      <b>{text.slice(name.from, name.to)}</b>
      {text.slice(name.to)}
    </code>
  )
}

function Reply({ reply, isDue }: { reply: ScriptReply; isDue: boolean }): ReactNode {
  const text = useText({ en, zh })
  const unmet = reply.expectations.find(({ isMet }) => !isMet)
  return (
    <samp data-due={isDue || undefined} data-unmet={unmet && true}>
      {flatten(reply.text)}{' '}
      {unmet ? (
        `✕ ${fill(text.unmet, { expected: unmet.expected })}`
      ) : (
        <span role="img" aria-label={text.met} title={text.met}>
          ✓
        </span>
      )}
    </samp>
  )
}

/** The script, with the replies so far. A line leads to the moment at which it has run. */
export function Listing({ run, cursorUs, onSeek }: PictureProps): ReactNode {
  const text = useText({ en, zh })
  const scroller = useRef<HTMLOListElement>(null)
  const rows = rowsOf(run)
  const current = lineAt(rows, cursorUs)
  useLayoutEffect(() => {
    const box = scroller.current!
    const row = box.querySelector<HTMLElement>('[aria-current]')
    // `scrollIntoView` would move the page as well.
    box.scrollTop = row ? row.offsetTop - (box.clientHeight - row.offsetHeight) / 2 : 0
  }, [current])
  return (
    <ol ref={scroller} className="recipe-listing" aria-label={text.script}>
      {rows.map((row) => (
        <li key={row.line} data-starts-group={row.startsGroup || undefined}>
          <button aria-current={row.line === current ? 'step' : undefined} onClick={() => onSeek(row.atUs)}>
            <span className="recipe-number">{row.line}</span>
            <span className="recipe-line">
              <Command text={row.text} />
              {row.replies.map((reply) => (
                <Reply key={reply.id} reply={reply} isDue={reply.atUs > cursorUs} />
              ))}
            </span>
          </button>
        </li>
      ))}
    </ol>
  )
}
