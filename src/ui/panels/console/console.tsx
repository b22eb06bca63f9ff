import {
  useContext,
  useId,
  useLayoutEffect,
  useRef,
  useState,
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactNode,
} from 'react'
import { messageOf } from '../../../scenario/input-error.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import type { Trace } from '../../../trace/trace.ts'
import { crashAt } from '../../parts/look-ups.ts'
import type { PanelProps } from '../../run-view.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { SILENCE_MS, useSession, type ConsoleEntry } from './use-session.ts'
import './console.css'

const COMPOSING_KEY_CODE = 229

interface History {
  readonly line: string
  readonly edit: (line: string) => void
  /** -1 recalls the line before, and 1 the line after. */
  readonly move: (by: -1 | 1) => void
  /** Files the line, and starts an empty one. */
  readonly enter: () => void
}

/** The line being typed, and the earlier ones. A draft is still there after a look back. */
function useHistory(): History {
  const [{ past, at, line, draft }, set] = useState({ past: [] as string[], at: 0, line: '', draft: '' })
  return {
    line,
    edit: (typed) => set({ past, at, line: typed, draft: at === past.length ? typed : draft }),
    move(by) {
      const next = at + by
      if (next >= 0 && next <= past.length) set({ past, at: next, line: past[next] ?? draft, draft })
    },
    enter() {
      const filed = line.trim() === '' || line === past.at(-1) ? past : [...past, line]
      set({ past: filed, at: filed.length, line: '', draft: '' })
    },
  }
}

function Outcome({ news, cursorUs }: { news: ConsoleEntry['news']; cursorUs: number }): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  switch (news?.kind) {
    case undefined:
      return <p>{text.waiting}</p>
    case 'progress':
      return <p>{fill(text.replaying, { doneMs: news.simulatedMs, atMs: cursorUs / 1000 })}</p>
    case 'bad-line':
      return <p data-bad>{news.problem.messageIn(language).replaceAll('`', '')}</p>
    case 'failed':
      return <p data-bad>{fill(text.failed, { message: news.message })}</p>
    case 'stopped':
      return <p data-bad>{fill(text.failed, { message: messageOf(news.error, language) })}</p>
    case 'stuck':
      return <p data-bad>{fill(text.stuck, { silenceMs: SILENCE_MS })}</p>
    case 'answer': {
      const { text: reply, isCut, ending, note } = news.printed
      return (
        <>
          {reply && <pre data-bad={reply.startsWith('(error)') || undefined}>{reply}</pre>}
          {note[language] && <p>{note[language]}</p>}
          {isCut && <p>{text.cut}</p>}
          {ending && <p>{text.endings[ending]}</p>}
        </>
      )
    }
  }
}

function masterAt(trace: Trace, nodes: readonly string[], atUs: number): string | undefined {
  return nodes.find(
    (node) =>
      trace.latest('node', node, atUs)?.detail.role === 'master' && crashAt(trace, node, atUs) === undefined,
  )
}

function Terminal({
  run: { setup, trace },
  cursorUs,
  nodes,
}: PanelProps & { readonly nodes: string[] }): ReactNode {
  const text = useText({ en, zh })
  const [chosen, choose] = useState<string>()
  const node = nodes.find((name) => name === chosen) ?? masterAt(trace, nodes, cursorUs) ?? nodes[0]!
  const { entries, prompt, submit } = useSession(setup, cursorUs, node)
  const history = useHistory()
  const hintId = useId()
  const log = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    if (entries.length > 0) log.current!.scrollTop = log.current!.scrollHeight
  }, [entries])

  function onKeyDown(event: KeyboardEvent): void {
    // An input method uses these keys to choose among its candidates. Safari tells of that by the code alone.
    if (event.nativeEvent.isComposing || event.keyCode === COMPOSING_KEY_CODE) return
    // No form takes the Enter, because a sandboxed frame may not submit one.
    if (event.key === 'Enter') {
      submit(history.line)
      history.enter()
    } else if (event.key === 'ArrowUp' || event.key === 'ArrowDown')
      history.move(event.key === 'ArrowUp' ? -1 : 1)
    else return
    event.preventDefault()
  }

  /** An input would join pasted lines into one command. As in a terminal, each whole line runs. */
  function onPaste(event: ClipboardEvent): void {
    const lines = event.clipboardData.getData('text').split(/\r?\n/)
    if (lines.length === 1) return
    event.preventDefault()
    lines[0] = history.line + lines[0]
    history.edit(lines.pop()!)
    for (const line of lines) submit(line)
  }

  return (
    <div className="console" role="group" aria-label={text.console}>
      <div ref={log} className="console-log" role="log" tabIndex={entries.length > 0 ? 0 : undefined}>
        {entries.map((entry) => (
          <div key={entry.id}>
            <pre className="console-typed">
              <span>{entry.prompt}</span> {entry.line}
            </pre>
            <Outcome news={entry.news} cursorUs={cursorUs} />
          </div>
        ))}
      </div>
      <div className="console-line">
        <span className="console-prompt" data-choice={nodes.length > 1 || undefined}>
          {prompt}
          {nodes.length > 1 && (
            <select aria-label={text.node} value={node} onChange={({ target }) => choose(target.value)}>
              {nodes.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          )}
        </span>
        <input
          aria-label={fill(text.command, { node })}
          aria-describedby={hintId}
          placeholder={entries.length === 0 ? text.example : undefined}
          value={history.line}
          onChange={({ target }) => history.edit(target.value)}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
          autoCapitalize="off"
          autoComplete="off"
          autoCorrect="off"
          spellCheck={false}
          enterKeyHint="send"
        />
      </div>
      <p id={hintId}>{text.hint}</p>
    </div>
  )
}

/** A redis-cli prompt on a copy of the run at the cursor. */
export function Console(props: PanelProps): ReactNode {
  const nodes = props.run.trace.data.lanes
    .filter(({ kind }) => kind === 'redis' || kind === 'sentinel')
    .map(({ name }) => name)
  return nodes.length > 0 && <Terminal {...props} nodes={nodes} />
}
