import { useEffect, useLayoutEffect, useRef, type ReactNode } from 'react'
import type { TimedFault } from '../../../faults/fault.ts'
import { MAX_FAULT_MS } from '../../../faults/notation.ts'
import { lanesOf } from '../../../scenario/plan.ts'
import { planOf } from '../../../scenario/setup.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { CommandLine, commandOf } from '../../parts/command-line.tsx'
import { useNamer, useText } from '../../text/language.ts'
import type { FaultEditor } from './editor.ts'
import { FaultSign, nameOf } from './fault-marks.tsx'
import { FaultMenu } from './fault-menu.tsx'
import { Refusal } from './refusal.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

interface FieldProps {
  readonly word: string
  readonly label: string
  readonly ms: number
  readonly leastMs?: number
  readonly onChange: (ms: number) => boolean
}

/** Enter or leaving the field applies it, and Escape or a refusal puts the old value back. */
function MsField({ word, label, ms, leastMs = 0, onChange }: FieldProps): ReactNode {
  const ref = useRef<HTMLInputElement>(null)
  useLayoutEffect(() => void (ref.current!.value = String(ms)), [ms])
  function apply(field: HTMLInputElement): void {
    if (field.reportValidity() && !onChange(field.valueAsNumber)) field.value = String(ms)
  }
  return (
    <label>
      {word}
      <input
        ref={ref}
        type="number"
        step="any"
        required
        min={leastMs}
        max={MAX_FAULT_MS}
        aria-label={label}
        onBlur={({ target }) => (target.validity.valid ? apply(target) : (target.value = String(ms)))}
        onKeyDown={({ key, currentTarget }) => {
          if (key === 'Enter') apply(currentTarget)
          else if (key === 'Escape') currentTarget.value = String(ms)
        }}
      />
      ms
    </label>
  )
}

function Row({ editor, fault, index }: { editor: FaultEditor; fault: TimedFault; index: number }): ReactNode {
  const text = useText({ en, zh })
  const namer = useNamer(editor.setup)
  const values = { fault: nameOf(fault, text, namer) }
  const amount = { word: text.amount, label: fill(text.amountOf, values) }
  const change = (next: TimedFault): boolean => editor.replace(index, next)
  return (
    <li>
      <FaultSign kind={fault.kind} />
      <b>{values.fault}</b>
      <div>
        {fault.kind === 'partition' && (
          <div className="fault-chips" role="group" aria-label={text.side}>
            {lanesOf(planOf(editor.setup))
              .filter(({ kind }) => kind !== 'database')
              .map(({ name }) => {
                const isIn = fault.nodes.includes(name)
                const nodes = isIn ? fault.nodes.filter((node) => node !== name) : [...fault.nodes, name]
                return (
                  <button
                    key={name}
                    aria-pressed={isIn}
                    disabled={nodes.length === 0}
                    onClick={() => change({ ...fault, nodes })}
                  >
                    {namer(name)}
                  </button>
                )
              })}
          </div>
        )}
        {fault.kind === 'lag' && (
          <MsField {...amount} ms={fault.delayMs} onChange={(delayMs) => change({ ...fault, delayMs })} />
        )}
        {fault.kind === 'skew' && (
          <MsField
            {...amount}
            ms={fault.offsetMs}
            leastMs={-MAX_FAULT_MS}
            onChange={(offsetMs) => change({ ...fault, offsetMs })}
          />
        )}
        <MsField
          word={text.time}
          label={fill(text.timeOf, values)}
          ms={fault.atMs}
          onChange={(atMs) => change({ ...fault, atMs })}
        />
      </div>
      <button
        className="fault-cross"
        aria-label={fill(text.remove, values)}
        onClick={() => editor.remove(index)}
      >
        ✕
      </button>
    </li>
  )
}

/** A text field keeps its own undo. */
function useUndoKeys({ undo, redo }: FaultEditor): void {
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const isTyping = (event.target as Element).matches('textarea, input:not([type=range], [type=checkbox])')
      if (isTyping || !(event.ctrlKey || event.metaKey)) return
      const key = event.key.toLowerCase()
      const step = key === 'y' || (key === 'z' && event.shiftKey) ? redo : key === 'z' ? undo : undefined
      if (!step) return
      event.preventDefault()
      step()
    }
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [undo, redo])
}

function FaultList({ editor }: { editor: FaultEditor }): ReactNode {
  const text = useText({ en, zh })
  const { faults, undo, redo, refusal } = editor
  useUndoKeys(editor)
  if (faults.length === 0 && !undo && !redo) return null
  return (
    <section className="fault-list" aria-label={text.heading}>
      <header>
        <h2 className="card-heading">{text.heading}</h2>
        <button className="link-button" aria-disabled={!undo} title="Ctrl+Z" onClick={undo}>
          {text.undo}
        </button>
        <button className="link-button" aria-disabled={!redo} title="Ctrl+Shift+Z" onClick={redo}>
          {text.redo}
        </button>
        <button className="link-button" aria-disabled={faults.length === 0} onClick={editor.clear}>
          {text.clear}
        </button>
      </header>
      {refusal && !editor.menu && <Refusal error={refusal} />}
      <ul>
        {faults.map((fault, index) => (
          <Row key={index} editor={editor} fault={fault} index={index} />
        ))}
      </ul>
      {faults.length === 0 && <p>{text.none}</p>}
      {/* A program's command runs its code, so it stands only beside the warning that says so. */}
      {faults.length > 0 && !('isProgram' in editor.setup.source) && (
        <p>
          {text.replay} <CommandLine parts={commandOf('run', editor.setup)} />
        </p>
      )}
    </section>
  )
}

/** The user's faults, and the menu that adds one. */
export function FaultTools({ editor }: { editor: FaultEditor }): ReactNode {
  return (
    <>
      <FaultList editor={editor} />
      {editor.menu && <FaultMenu editor={editor} request={editor.menu} />}
    </>
  )
}
