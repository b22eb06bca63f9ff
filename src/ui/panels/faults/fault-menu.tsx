import { useLayoutEffect, useMemo, useRef, useState, type ReactNode } from 'react'
import type { FaultState } from '../../../faults/fault-state.ts'
import { byTime, type Fault } from '../../../faults/fault.ts'
import { faultStateOf, lanesOf } from '../../../scenario/plan.ts'
import { planOf, type Setup } from '../../../scenario/setup.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { useNamer, useText } from '../../text/language.ts'
import type { FaultEditor, MenuRequest } from './editor.ts'
import { Refusal } from './refusal.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import './faults.css'

const FIRST_LAG_MS = 500
const FIRST_SKEW_MS = 5000

/** What the scenario's faults and the user's have done by this moment. */
export function faultStateAt(setup: Setup, atMs: number): FaultState {
  const plan = planOf(setup)
  const state = faultStateOf(plan)
  const past = (plan.faults ?? []).filter((fault) => fault.atMs <= atMs)
  for (const fault of past.sort(byTime)) state.apply(fault)
  return state
}

export function offersFor(state: FaultState, target: string): Fault[] {
  const faults: Fault[] = [
    ...(['restart', 'resume', 'crash', 'power-cut', 'pause'] as const).map((kind) => ({ kind, target })),
    { kind: 'reset', target },
    { kind: 'partition', nodes: [target] },
    { kind: 'skew', target, offsetMs: FIRST_SKEW_MS },
    { kind: 'disk-full', target },
    { kind: 'heal' },
    ...state.targets.map((to): Fault => ({ kind: 'lag', from: target, to, delayMs: FIRST_LAG_MS })),
  ]
  return faults.filter((fault) => !state.check(fault))
}

const MARGIN_PX = 8

/** Under its opener if there is room, or else over it, and always inside the window. */
function placeBeside(menu: HTMLElement, opener: Element): void {
  const { left, top, bottom } = opener.getBoundingClientRect()
  const { clientWidth, clientHeight } = document.documentElement
  const lowestPx = clientHeight - menu.offsetHeight - MARGIN_PX
  const topPx = bottom + MARGIN_PX <= lowestPx ? bottom + MARGIN_PX : top - menu.offsetHeight - MARGIN_PX
  menu.style.left = `${Math.max(MARGIN_PX, Math.min(left, clientWidth - menu.offsetWidth - MARGIN_PX))}px`
  menu.style.top = `${Math.max(MARGIN_PX, Math.min(topPx, lowestPx))}px`
}

export function FaultMenu({ editor, request }: { editor: FaultEditor; request: MenuRequest }): ReactNode {
  const text = useText({ en, zh })
  const { setup } = editor
  const nameOf = useNamer(setup)
  const { atMs, opener } = request
  const ref = useRef<HTMLDialogElement>(null)
  const state = useMemo(() => faultStateAt(setup, atMs), [setup, atMs])
  const [target, setTarget] = useState(
    () => request.target ?? lanesOf(planOf(setup)).find(({ kind }) => kind !== 'client')!.name,
  )
  const offers = offersFor(state, target)
  const lags = offers.filter((fault) => fault.kind === 'lag')
  const heading = fill(text.addAt, { atMs })
  const close = (): void => ref.current!.close()
  const add = (fault: Fault): void => {
    if (editor.add({ ...fault, atMs })) close()
  }

  useLayoutEffect(() => {
    const menu = ref.current!
    menu.showModal()
    placeBeside(menu, opener)
    menu.querySelector<HTMLElement>('.fault-offers button')?.focus()
  }, [opener])

  return (
    <dialog
      ref={ref}
      className="fault-menu"
      aria-label={heading}
      closedby="any"
      onClose={editor.closeMenu}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <header>
        <h2>{heading}</h2>
        <button className="fault-cross" aria-label={text.close} onClick={close}>
          ✕
        </button>
      </header>
      <div className="fault-chips" role="group" aria-label={text.targets}>
        {state.targets.map((name) => (
          <button key={name} aria-pressed={name === target} onClick={() => setTarget(name)}>
            {nameOf(name)}
          </button>
        ))}
      </div>
      {editor.refusal && <Refusal error={editor.refusal} />}
      <div className="fault-offers">
        {offers.map(
          (fault) =>
            fault.kind !== 'lag' && (
              <button key={fault.kind} data-fault={fault.kind} onClick={() => add(fault)}>
                <b>{text.offers[fault.kind][0]}</b> <span>{text.offers[fault.kind][1]}</span>
              </button>
            ),
        )}
      </div>
      <div className="fault-chips" role="group" aria-label={text.lagTo}>
        <b>{text.lagTo}</b>
        {lags.map((fault) => (
          <button
            key={fault.to}
            aria-label={fill(text.lagToName, { name: nameOf(fault.to) })}
            onClick={() => add(fault)}
          >
            {nameOf(fault.to)}
          </button>
        ))}
      </div>
    </dialog>
  )
}
