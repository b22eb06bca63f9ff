import { useContext, useRef, useState, type KeyboardEvent, type PointerEvent, type ReactNode } from 'react'
import { namesIn } from '../../../faults/fault-state.ts'
import type { Fault, TimedFault } from '../../../faults/fault.ts'
import { MAX_FAULT_MS } from '../../../faults/notation.ts'
import { fillNamed, type Namer } from '../../../scenario/narrate.ts'
import { formatMs } from '../../../scenario/text/phrase.ts'
import { useNamer, useText } from '../../text/language.ts'
import { FaultEditorContext, type FaultEditor } from './editor.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import './faults.css'

export function nameOf(fault: Fault, text: typeof en, namer: Namer): string {
  const names = namesIn(fault).join(fault.kind === 'lag' ? ' → ' : ', ')
  return fillNamed(text.names[fault.kind], { names }, namer)
}

const LEAST_DRAG_PX = 3
const STACK_PX = 12
const STEPS_MS: Readonly<Record<string, number>> = {
  ArrowLeft: -10,
  ArrowRight: 10,
  PageDown: -1000,
  PageUp: 1000,
}
const SIGNS: Readonly<Record<Fault['kind'], string>> = {
  crash: 'M1.5-5-2.5.5h5L-1.5 5',
  'power-cut': 'M0-5V0M-2.8-3a4.2 4.2 0 1 0 5.6 0',
  restart: 'M4 1a4 4 0 1 1-1-3.8M3.5-5v2.8H.7',
  pause: 'M-2-4v8M2-4v8',
  resume: 'M-2-4 4 0-2 4z',
  partition: 'M-5 0h2M3 0h2M1.5-4.5l-3 9',
  lag: 'M-3-4.5h6l-6 9h6z',
  reset: 'M-3.5-3.5l7 7M3.5-3.5l-7 7',
  'disk-full': 'M-4-3c0-2 8-2 8 0v6c0 2-8 2-8 0zM-4-3c0 2 8 2 8 0',
  heal: 'M-4 0l3 3 5-6',
  skew: 'M0-4.5V0l3.5 2',
}

export function FaultSign({ kind }: Pick<Fault, 'kind'>): ReactNode {
  return (
    <svg className="fault-sign" viewBox="-10 -10 20 20" aria-hidden="true">
      <circle r={9.5} />
      <path d={SIGNS[kind]} />
    </svg>
  )
}

/** Where a picture puts a fault, in pixels from the corner of the marks' positioned parent. */
interface Placing {
  readonly widthPx: number
  readonly xAt: (atUs: number) => number
  readonly usAt: (xPx: number) => number
  readonly yOf: (fault: Fault) => number
}

interface MarkProps extends Placing {
  readonly editor: FaultEditor
  readonly fault: TimedFault
  readonly index: number
  readonly liftPx: number
}

function Mark({ editor, fault, index, liftPx, widthPx, xAt, usAt, yOf }: MarkProps): ReactNode {
  const text = useText({ en, zh })
  const grabbedAtPx = useRef(0)
  const [draggedMs, setDraggedMs] = useState<number>()
  const atMs = draggedMs ?? fault.atMs
  const x = xAt(atMs * 1000)
  const name = nameOf(fault, text, useNamer(editor.setup))
  const moveTo = (toMs: number): void =>
    void editor.replace(index, { ...fault, atMs: Math.max(0, Math.round(toMs * 1000) / 1000) })

  function grab(event: PointerEvent): void {
    event.stopPropagation()
    if (event.button !== 0) return
    event.currentTarget.setPointerCapture(event.pointerId)
    grabbedAtPx.current = event.clientX
  }

  /** Where this event has dragged the mark to. A quick drag can end before any of its moves has been drawn. */
  function draggedToMs({ currentTarget, pointerId, clientX }: PointerEvent): number | undefined {
    const byPx = clientX - grabbedAtPx.current
    if (!currentTarget.hasPointerCapture(pointerId)) return undefined
    if (draggedMs === undefined && Math.abs(byPx) < LEAST_DRAG_PX) return undefined
    const toPx = Math.max(0, Math.min(widthPx, xAt(fault.atMs * 1000) + byPx))
    // Whole milliseconds, unless the axis is stretched enough to tell finer ones apart.
    const grainUs = usAt(toPx + 2) - usAt(toPx - 2) < 1000 ? 10 : 1000
    return (Math.round(usAt(toPx) / grainUs) * grainUs) / 1000
  }

  function drop(event: PointerEvent): void {
    const toMs = draggedToMs(event)
    if (toMs !== undefined) moveTo(toMs)
  }

  function press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return
    const stepMs = STEPS_MS[event.key]
    if (stepMs) moveTo(fault.atMs + stepMs * (event.shiftKey ? 10 : 1))
    else if (event.key === 'Delete' || event.key === 'Backspace') editor.remove(index)
    else return
    event.preventDefault()
  }

  if (x < 0 || x > widthPx) return null
  return (
    <div
      className="fault-mark"
      role="slider"
      tabIndex={0}
      aria-label={name}
      aria-valuemin={0}
      aria-valuemax={MAX_FAULT_MS}
      aria-valuenow={atMs}
      aria-valuetext={formatMs(atMs)}
      title={text.markHint}
      style={{ left: x, top: yOf(fault) - liftPx }}
      onPointerDown={grab}
      onPointerMove={(event) => setDraggedMs(draggedToMs(event))}
      onPointerUp={drop}
      onLostPointerCapture={() => setDraggedMs(undefined)}
      onKeyDown={press}
    >
      <FaultSign kind={fault.kind} />
      <span style={{ translate: `${(-100 * x) / widthPx}%` }}>
        {name} · {formatMs(atMs)}
      </span>
    </div>
  )
}

/** The user's faults as handles on a picture's time axis. Those that would hide one another are stacked. */
export function FaultMarks(placing: Placing): ReactNode {
  const editor = useContext(FaultEditorContext)
  const { xAt, yOf } = placing
  return editor?.faults.map((fault, index, all) => {
    const hides = (other: TimedFault): boolean =>
      yOf(other) === yOf(fault) && Math.abs(xAt(other.atMs * 1000) - xAt(fault.atMs * 1000)) < STACK_PX
    const liftPx = STACK_PX * Math.min(2, all.slice(0, index).filter(hides).length)
    return <Mark key={index} {...placing} editor={editor} fault={fault} index={index} liftPx={liftPx} />
  })
}

export function AddFaultButton(): ReactNode {
  const text = useText({ en, zh })
  const editor = useContext(FaultEditorContext)
  return (
    editor && (
      <button
        className="button"
        aria-haspopup="dialog"
        onClick={({ currentTarget }) => editor.openMenu(currentTarget)}
      >
        {text.addHere}
      </button>
    )
  )
}
