import { useEffect } from 'react'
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

/** Whether the focused control has a use of its own for this key. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false
  if (target.matches('input:not(.transport-scrubber input), select, textarea')) return true
  return key === ' ' && target.matches('button, summary, [role=button]')
}

/** A frame hears keys only while it has the focus, so an embed takes none from its host. */
export function useKeys(run: RunView, pacing: Pacing): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return
      const move = (event.shiftKey ? SHIFTED_MOVES : MOVES)[event.key]
      if (!move) return
      event.preventDefault()
      if (move !== 'play' || !event.repeat) makeMove(move, run, pacing)
    }
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [run, pacing])
}
