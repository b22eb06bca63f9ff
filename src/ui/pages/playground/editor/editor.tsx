import './editor.css'
import { acceptCompletion, autocompletion } from '@codemirror/autocomplete'
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands'
import type { ChangeSet } from '@codemirror/state'
import {
  Decoration,
  EditorView,
  keymap,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from '@codemirror/view'
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react'
import { useText } from '../../../text/language.ts'
import { en } from '../text.en.ts'
import { zh } from '../text.zh.ts'
import { complete } from './complete.ts'
import { notesField, reachedField, showNotes, showReached, type Note } from './notes.ts'
import { tokensOf } from './tokens.ts'

const decorator = new MatchDecorator({
  regexp: /.+/g,
  decorate(add, lineFrom, _, [line]) {
    for (const { kind, from, to } of tokensOf(line)) {
      add(lineFrom + from, lineFrom + to, Decoration.mark({ class: `script-${kind}` }))
    }
  },
})

const highlight = ViewPlugin.define(
  (view: EditorView) => ({
    decorations: decorator.createDeco(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.decorations = decorator.createDeco(update.view)
    },
  }),
  { decorations: ({ decorations }) => decorations },
)

interface Props {
  /** Read once: from then on the editor holds the text. */
  readonly firstText: string
  /** Undefined while those of the present text are not known. */
  readonly notes?: readonly Note[]
  readonly reachedLine?: number
  /** Whether the caret should go to `reachedLine`. */
  readonly leadsCaret: boolean
  readonly onEdit: (text: string, inserted: string) => void
  readonly onCaret: (line: number) => void
}

export function insertedBy(changes: ChangeSet): string {
  let all = ''
  changes.iterChanges((_, __, ___, ____, inserted) => (all += inserted.toString()))
  return all
}

/** Scrolls the editor alone: the reader may be at the timeline, further down the page. */
export function reveal(view: EditorView, position: number): void {
  const { top, bottom } = view.lineBlockAt(position)
  const { scrollTop, clientHeight } = view.scrollDOM
  if (top < scrollTop || bottom > scrollTop + clientHeight) view.scrollDOM.scrollTop = top - clientHeight / 2
}

export function Editor({ firstText, notes, reachedLine, leadsCaret, onEdit, onCaret }: Props): ReactNode {
  const text = useText({ en, zh })
  const parent = useRef<HTMLDivElement>(null)
  const view = useRef<EditorView>(null)

  const onUpdate = useEffectEvent(({ changes, docChanged, state, transactions }: ViewUpdate) => {
    if (docChanged) onEdit(state.doc.toString(), insertedBy(changes))
    if (docChanged || transactions.some((each) => each.isUserEvent('select')))
      onCaret(state.doc.lineAt(state.selection.main.head).number)
  })
  const create = useEffectEvent(
    () =>
      new EditorView({
        parent: parent.current!,
        doc: firstText,
        extensions: [
          lineNumbers(),
          history(),
          autocompletion({ override: [complete], icons: false }),
          keymap.of([{ key: 'Tab', run: acceptCompletion }, ...defaultKeymap, ...historyKeymap]),
          highlight,
          notesField,
          reachedField,
          EditorView.lineWrapping,
          EditorView.contentAttributes.of({ 'aria-labelledby': 'script-heading' }),
          EditorView.updateListener.of((update) => onUpdate(update)),
        ],
      }),
  )
  useEffect(() => {
    const created = (view.current = create())
    return () => created.destroy()
  }, [])

  useEffect(() => {
    if (notes) view.current!.dispatch({ effects: showNotes.of({ notes, words: text.folds }) })
  }, [notes, text])

  useEffect(() => {
    const editor = view.current!
    const { doc } = editor.state
    const leads = leadsCaret && reachedLine !== undefined && reachedLine <= doc.lines
    const selection = leads ? { anchor: doc.line(reachedLine).to } : undefined
    editor.dispatch({ effects: showReached.of(reachedLine), selection })
    if (selection) reveal(editor, selection.anchor)
  }, [reachedLine, leadsCaret])

  return <div ref={parent} className="script-editor" />
}
