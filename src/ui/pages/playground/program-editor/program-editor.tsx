import '../editor/editor.css'
import './program-editor.css'
import { acceptCompletion, autocompletion, type CompletionContext } from '@codemirror/autocomplete'
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import { typescriptLanguage } from '@codemirror/lang-javascript'
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language'
import { EditorView, keymap, lineNumbers, type ViewUpdate } from '@codemirror/view'
import { tags } from '@lezer/highlight'
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react'
import type { OwnSource } from '../../../../own-code/own-source.ts'
import { leadingOf, positionsAt } from '../../../panels/own-code/positions.ts'
import { cursorUsOf } from '../../../panels/transport/cursor.ts'
import type { RunView } from '../../../run-view.ts'
import { mainStore } from '../../../store.ts'
import { useText } from '../../../text/language.ts'
import { laneColour } from '../../../theme/lane-colour.ts'
import { insertedBy, reveal } from '../editor/editor.tsx'
import { complete } from './complete.ts'
import { lineIn, marks, showTroubles, showVisitors } from './marks.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import type { Trouble } from './troubles.ts'

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: 'var(--muted)' },
  { tag: tags.keyword, color: 'var(--actor-3)' },
  { tag: [tags.string, tags.regexp], color: 'var(--actor-4)' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--actor-2)' },
  { tag: [tags.typeName, tags.className], color: 'var(--actor-5)' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: 'var(--actor-1)' },
])

interface Props {
  /** Read once: from then on the editor holds the text. */
  readonly firstText: string
  readonly troubles: readonly Trouble[]
  /** Undefined unless it is a run of the present text. */
  readonly run?: RunView
  /** The latest text that loaded, for its parameters' names. */
  readonly source?: OwnSource
  readonly onEdit: (text: string, inserted: string) => void
}

export function ProgramEditor({ firstText, troubles, run, source, onEdit }: Props): ReactNode {
  const words = useText({ en, zh })
  const parent = useRef<HTMLDivElement>(null)
  const view = useRef<EditorView>(null)

  const onUpdate = useEffectEvent(({ changes, docChanged, state }: ViewUpdate) => {
    if (docChanged) onEdit(state.doc.toString(), insertedBy(changes))
  })
  const suggest = useEffectEvent((context: CompletionContext) => {
    const params = Object.entries(source?.ownCode.params ?? {}).map(
      ([name, value]) => [name, String(value)] as const,
    )
    return complete(context, words, Object.fromEntries(params))
  })
  const create = useEffectEvent(
    () =>
      new EditorView({
        parent: parent.current!,
        doc: firstText,
        extensions: [
          marks,
          lineNumbers(),
          history(),
          typescriptLanguage,
          syntaxHighlighting(COLOURS),
          indentOnInput(),
          bracketMatching(),
          autocompletion({ override: [(context) => suggest(context)], icons: false }),
          keymap.of([{ key: 'Tab', run: acceptCompletion }, ...defaultKeymap, ...historyKeymap]),
          EditorView.lineWrapping,
          EditorView.contentAttributes.of({ 'aria-labelledby': 'program-heading' }),
          EditorView.updateListener.of((update) => onUpdate(update)),
        ],
      }),
  )
  useEffect(() => {
    const created = (view.current = create())
    return () => created.destroy()
  }, [])

  /** The text stays still under the hands of someone who is typing. */
  function bringUp(line: number | undefined): void {
    const editor = view.current!
    if (line !== undefined && !editor.hasFocus) reveal(editor, lineIn(editor.state.doc, line).to)
  }

  useEffect(() => {
    view.current!.dispatch({ effects: showTroubles.of(troubles) })
    bringUp(troubles[0]?.line)
  }, [troubles])

  useEffect(() => {
    let shown: string | undefined
    function follow(): void {
      const { t } = mainStore.getState()
      const positions = run ? positionsAt(run.trace, cursorUsOf(run, t)) : []
      const visitors = positions.flatMap(({ client, place }) =>
        place?.line === undefined ? [] : { client, line: place.line, colour: laneColour(run!.trace, client) },
      )
      if (t !== undefined) bringUp(leadingOf(positions)?.place?.line)
      if (JSON.stringify(visitors) !== shown) view.current!.dispatch({ effects: showVisitors.of(visitors) })
      shown = JSON.stringify(visitors)
    }
    follow()
    return mainStore.subscribe(({ t }, before) => t !== before.t && follow())
  }, [run])

  return <div ref={parent} className="script-editor program-text" />
}
