import { useLayoutEffect, useRef, type ReactNode } from 'react'
import { about, messageTopics, type Topic } from '../../../course/topics.ts'
import { flatten } from '../../../scenario/script/expectation.ts'
import type { ScriptReply } from '../../../scenario/script/replies.ts'
import type { Step } from '../../../scenario/script/script.ts'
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

function topicsOf(step: Step): Topic[] {
  return step.kind === 'command'
    ? messageTopics({ lane: step.client, command: step.command[0]!.toUpperCase() })
    : []
}

function Reply({
  reply,
  isDue,
  hasTick,
}: {
  reply: ScriptReply
  isDue: boolean
  hasTick: boolean
}): ReactNode {
  const text = useText({ en, zh })
  const unmet = reply.expectations.find(({ isMet }) => !isMet)
  return (
    <samp data-due={isDue || undefined} data-unmet={unmet && true}>
      {flatten(reply.text)}{' '}
      {unmet
        ? `✕ ${fill(text.unmet, { expected: unmet.expected })}`
        : hasTick && (
            <span role="img" aria-label={text.met} title={text.met}>
              ✓
            </span>
          )}
    </samp>
  )
}

/** The script, with the replies so far. A line leads to the moment at which it has run. */
export function Listing({ run, cursorUs, onSeek, framing }: PictureProps): ReactNode {
  const text = useText({ en, zh })
  const scroller = useRef<HTMLOListElement>(null)
  const rows = rowsOf(run, framing)
  // A figure marks no line that has yet to finish: the data beside it would seem to be that line's doing.
  const current = framing ? rows.findLast(({ atUs }) => atUs <= cursorUs)?.line : lineAt(rows, cursorUs)
  useLayoutEffect(() => {
    const box = scroller.current!
    const row = box.querySelector<HTMLElement>('[aria-current]')
    // `scrollIntoView` would move the page as well.
    box.scrollTop = row ? row.offsetTop - (box.clientHeight - row.offsetHeight) / 2 : 0
  }, [current])
  return (
    <ol ref={scroller} className="recipe-listing" aria-label={text.script}>
      {rows.map((row) => (
        <li
          key={row.line}
          data-starts-group={row.startsGroup || undefined}
          data-due={row.atUs > cursorUs || undefined}
          {...about(...topicsOf(row.step))}
        >
          <button aria-current={row.line === current ? 'step' : undefined} onClick={() => onSeek(row.atUs)}>
            {!framing && <span className="recipe-number">{row.line}</span>}
            <span className="recipe-line">
              <Command text={row.text} />
              {row.replies.map((reply) => (
                <Reply key={reply.id} reply={reply} isDue={reply.atUs > cursorUs} hasTick={!framing} />
              ))}
            </span>
          </button>
        </li>
      ))}
    </ol>
  )
}
