import { useEffect, useRef } from 'react'
import type { Pacing, RunView } from '../run-view.ts'
import { makeMove, type Move } from './moves.ts'

const MOVES: Readonly<Record<string, Move>> = {
  ' ': 'play',
  k: 'play',
  ArrowLeft: 'back',
  ArrowRight: 'step',
  '[': 'previousBeat',
  ']': 'nextBeat',
  ',': 'slower',
  '.': 'faster',
}
const SHIFTED_MOVES: Readonly<Record<string, Move>> = { ArrowLeft: 'previousBeat', ArrowRight: 'nextBeat' }

/** Whether the focused control has a use of its own for this key. Space presses a button only if Tab led there. */
function isTaken({ target, key }: KeyboardEvent, clicked: Element | null): boolean {
  if (!(target instanceof Element)) return false
  if (target.matches('input:not(.transport-scrubber input), select, textarea, [role=textbox]')) return true
  return key === ' ' && !target.contains(clicked) && target.matches('button, summary, [role=button]')
}

/** A frame hears keys only while it has the focus, so an embed takes none from its host. */
export function useKeys(run: RunView, pacing: Pacing): void {
  const clicked = useRef<Element>(null)
  useEffect(() => {
    const onPointerDown = ({ target }: PointerEvent): void => void (clicked.current = target as Element)
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.key === 'Tab') clicked.current = null
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return
      const move = (event.shiftKey ? SHIFTED_MOVES : MOVES)[event.key]
      if (!move || isTaken(event, clicked.current)) return
      event.preventDefault()
      if (move !== 'play' || !event.repeat) makeMove(move, run, pacing)
    }
    const listening = new AbortController()
    addEventListener('pointerdown', onPointerDown, { signal: listening.signal })
    addEventListener('keydown', onKeyDown, { signal: listening.signal })
    return () => listening.abort()
  }, [run, pacing])
}
