import { useEffect } from 'react'
import { useIsOnScreen } from '../../pages/embed/embed-frame.tsx'
import type { Pacing, RunView } from '../../run-view.ts'
import { usePage, usePageStore, type PageStore } from '../../store.ts'
import { prefersReducedMotion } from '../../theme/theme.ts'
import { cursorUsOf, targetUs } from './cursor.ts'

/** How long each state stands at normal speed. */
const STILL_MS = 900

/** About as far as gliding would have come meanwhile, but on a stop, and never past a beat. */
function nextStillUs(run: RunView, pacing: Pacing, cursorUs: number): number {
  const reachUs = pacing.usAt(Math.min(1, pacing.shareAt(cursorUs) + STILL_MS / pacing.playMs))
  return Math.min(
    targetUs('step', run, pacing, Math.max(cursorUs, reachUs)) ?? Infinity,
    targetUs('nextBeat', run, pacing, cursorUs) ?? Infinity,
  )
}

/** Plays as a series of still pictures, for a reader who asks for reduced motion. Returns the way to stop. */
function playInJumps(store: PageStore, run: RunView, pacing: Pacing, untilUs: number): () => void {
  const wait = (): number => window.setTimeout(jump, STILL_MS / store.getState().speed)
  let timer = wait()
  function jump(): void {
    const { t, isPlaying } = store.getState()
    if (!isPlaying) return
    const atUs = nextStillUs(run, pacing, cursorUsOf(run, t))
    if (atUs >= untilUs) return store.seek(untilUs)
    store.moveCursor(atUs, true)
    timer = wait()
  }
  return () => clearTimeout(timer)
}

/** A hidden tab gets no frames. On its return the run goes on from where it was. */
const LONGEST_FRAME_MS = 250

/** While the page is playing and on screen, moves the cursor evenly along the scrubber, and pauses at `untilUs`. */
export function usePlayback(run: RunView, pacing: Pacing, untilUs = run.trace.data.endUs): void {
  const store = usePageStore()
  const isPlaying = usePage((state) => state.isPlaying)
  const isOnScreen = useIsOnScreen()
  useEffect(() => {
    if (!isPlaying || !isOnScreen) return
    if (prefersReducedMotion()) return playInJumps(store, run, pacing, untilUs)
    let share = pacing.shareAt(cursorUsOf(run, store.getState().t))
    let lastMs: number | undefined
    let frame = requestAnimationFrame(function advance(nowMs) {
      const state = store.getState()
      if (!state.isPlaying) return
      share += (Math.min(nowMs - (lastMs ?? nowMs), LONGEST_FRAME_MS) * state.speed) / pacing.playMs
      lastMs = nowMs
      if (share >= Math.min(1, pacing.shareAt(untilUs))) return store.seek(untilUs)
      store.moveCursor(pacing.usAt(share), true)
      frame = requestAnimationFrame(advance)
    })
    return () => cancelAnimationFrame(frame)
  }, [store, isPlaying, isOnScreen, run, pacing, untilUs])
}
