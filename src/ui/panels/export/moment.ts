import { useEffect } from 'react'
import type { RunView } from '../../run-view.ts'
import { mainStore } from '../../store.ts'
import { cursorUsOf } from '../transport/cursor.ts'

let shown: RunView | undefined

/** Names the run that the address stands for, once it is on screen. */
export function useShownRun(run: RunView | undefined): void {
  useEffect(() => {
    shown = run
    return () => void (shown = undefined)
  }, [run])
}

/** The cursor spelt out, since a later release may open the same run at another moment. Undefined until the run is shown. */
export function shownMoment(): string | undefined {
  return shown && String(cursorUsOf(shown, mainStore.getState().t) / 1000)
}
