import { RangeSet, StateEffect, StateField, type Extension, type Text } from '@codemirror/state'
import {
  Decoration,
  EditorView,
  gutter,
  GutterMarker,
  WidgetType,
  type DecorationSet,
} from '@codemirror/view'
import type { Trouble } from './troubles.ts'

const MOST_MESSAGE_LETTERS = 1000
const MOST_INDENT = 12
const MOST_TAGS = 2
const MOST_TAG_LETTERS = 6

/** A client at its current line. */
export interface Visitor {
  readonly client: string
  readonly colour: string
  readonly line: number
}

export const showTroubles = StateEffect.define<readonly Trouble[]>()
export const showVisitors = StateEffect.define<readonly Visitor[]>()

class Message extends WidgetType {
  private readonly text: string

  constructor(text: string) {
    super()
    this.text = text.length > MOST_MESSAGE_LETTERS ? `${text.slice(0, MOST_MESSAGE_LETTERS)}…` : text
  }

  override eq(other: Message): boolean {
    return other.text === this.text
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement('span'), {
      className: 'program-trouble',
      textContent: this.text,
    })
  }
}

class Tags extends GutterMarker {
  private readonly visitors: readonly Visitor[]

  constructor(visitors: readonly Visitor[]) {
    super()
    this.visitors = visitors
  }

  override toDOM(): HTMLElement {
    const box = document.createElement('span')
    box.title = this.visitors.map(({ client }) => client).join(', ')
    for (const { client, colour } of this.visitors.slice(0, MOST_TAGS)) {
      const tag = box.appendChild(document.createElement('b'))
      tag.textContent = client.slice(0, MOST_TAG_LETTERS)
      tag.style.background = colour
    }
    if (this.visitors.length > MOST_TAGS) box.append(`+${this.visitors.length - MOST_TAGS}`)
    return box
  }
}

/** An error at the end of the text may be reported a line past it. */
export function lineIn(doc: Text, line: number): { from: number; to: number; text: string } {
  return doc.line(Math.max(1, Math.min(line, doc.lines)))
}

const troubles = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(before, { changes, effects, newDoc }) {
    const shown = effects.find((effect) => effect.is(showTroubles))?.value
    if (!shown) return before.map(changes)
    const ranges = shown.flatMap(({ line, message }) => {
      if (line === undefined) return []
      const { from, to, text } = lineIn(newDoc, line)
      const start = from + text.length - text.trimStart().length
      // Inline: past a block widget, CodeMirror may drop a line break as it reads an edit back from the page.
      const under = Decoration.widget({ widget: new Message(message), side: 1 }).range(to)
      return start < to ? [Decoration.mark({ class: 'script-bad' }).range(start, to), under] : [under]
    })
    return Decoration.set(ranges, true)
  },
  provide: (field) => EditorView.decorations.from(field),
})

const visitors = StateField.define<{ lines: DecorationSet; tags: RangeSet<GutterMarker> }>({
  create: () => ({ lines: Decoration.none, tags: RangeSet.empty }),
  update(before, { changes, effects, newDoc }) {
    const shown = effects.find((effect) => effect.is(showVisitors))?.value
    if (!shown) return { lines: before.lines.map(changes), tags: before.tags.map(changes) }
    const places = [...new Set(shown.map(({ line }) => line))].map((line) => ({
      from: lineIn(newDoc, line).from,
      here: shown.filter((visitor) => visitor.line === line),
    }))
    const lines = places.map(({ from, here }) =>
      Decoration.line({ class: 'program-here', attributes: { style: `--here: ${here[0]!.colour}` } }).range(
        from,
      ),
    )
    const tags = places.map(({ from, here }) => new Tags(here).range(from))
    return { lines: Decoration.set(lines, true), tags: RangeSet.of(tags, true) }
  },
  provide: (field) => EditorView.decorations.from(field, ({ lines }) => lines),
})

/** A line that wraps goes on further in than it began, so that the code keeps its shape. */
const hanging = EditorView.decorations.compute(['doc'], ({ doc }) =>
  Decoration.set(
    [...doc.toString().matchAll(/(?<=^|\n) +/g)].map(({ 0: spaces, index }) => {
      const style = `--indent: ${Math.min(spaces.length, MOST_INDENT)}`
      return Decoration.line({ attributes: { style } }).range(index)
    }),
  ),
)

/** Errors under their lines, and each client's name beside its own. */
export const marks: Extension = [
  troubles,
  visitors,
  hanging,
  gutter({ class: 'program-tags', markers: ({ state }) => state.field(visitors).tags }),
]
