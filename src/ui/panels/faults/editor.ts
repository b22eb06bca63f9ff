import { createContext, useLayoutEffect, useMemo, useState } from 'react'
import type { TimedFault } from '../../../faults/fault.ts'
import { formatFault, parseFault } from '../../../faults/notation.ts'
import type { InputError } from '../../../scenario/input-error.ts'
import type { Setup } from '../../../scenario/setup.ts'
import type { RunView } from '../../run-view.ts'
import { usePage, usePageStore } from '../../store.ts'
import { cursorUsOf } from '../transport/cursor.ts'

type Faults = readonly string[]

export interface MenuRequest {
  readonly atMs: number
  readonly target?: string
  readonly opener: Element
}

/** The user's faults, and every way to change them. A change that is refused returns false. */
export interface FaultEditor {
  readonly setup: Setup
  /** In the address's order, so that each keeps its index as it moves in time. */
  readonly faults: readonly TimedFault[]
  readonly refusal?: InputError
  readonly menu?: MenuRequest
  readonly openMenu: (opener: Element, target?: string) => void
  readonly closeMenu: () => void
  readonly add: (fault: TimedFault) => boolean
  readonly replace: (index: number, fault: TimedFault) => boolean
  readonly remove: (index: number) => boolean
  readonly clear: () => boolean
  readonly undo?: () => boolean
  readonly redo?: () => boolean
}

/** Absent where faults cannot be added, as in the playground, whose script holds them. */
export const FaultEditorContext = createContext<FaultEditor | undefined>(undefined)

interface History {
  readonly past: readonly Faults[]
  readonly present: Faults
  readonly future: readonly Faults[]
}

const NONE: Faults = []

function isSame(one: Faults, other: Faults | undefined): boolean {
  return one.join() === other?.join()
}

function edited({ past, present }: History, faults: Faults): History {
  return { past: [...past, present], present: faults, future: [] }
}

function undone({ past, present, future }: History): History {
  return { past: past.slice(0, -1), present: past.at(-1)!, future: [present, ...future] }
}

function redone({ past, present, future }: History): History {
  return { past: [...past, present], present: future[0]!, future: future.slice(1) }
}

/** Faults that come with an address, as those of a search do, are a step like any other. So are Back and Forward. */
function followed(history: History, faults: Faults): History {
  if (isSame(faults, history.past.at(-1))) return undone(history)
  return isSame(faults, history.future[0]) ? redone(history) : edited(history, faults)
}

export function useFaultEditor(setup: Setup, run: RunView | undefined): FaultEditor {
  const store = usePageStore()
  const present = usePage(({ address }) => address.faults ?? NONE)
  const [history, setHistory] = useState<History>({ past: [], present, future: [] })
  if (!isSame(present, history.present)) setHistory(followed(history, present))
  const [refused, setRefused] = useState<{ error: InputError; setup: Setup }>()
  const [menu, setMenu] = useState<MenuRequest>()

  // The cursor stays where it was, unless the edit has made the run end before that.
  const [hasEdited, setHasEdited] = useState(false)
  useLayoutEffect(() => {
    const endUs = run?.trace.data.endUs ?? Infinity
    if (hasEdited && Number(store.getState().t) * 1000 > endUs) store.seek(endUs)
  }, [store, run, hasEdited])

  return useMemo(() => {
    const cursorMs = (): number => (run ? cursorUsOf(run, store.getState().t) / 1000 : 0)

    function go(next: History): boolean {
      const error = store.tryChoice(setup.scenario, { faults: next.present }, String(cursorMs()))
      setRefused(error && { error, setup })
      if (error) return false
      setHistory(next)
      setHasEdited(true)
      return true
    }
    const edit = (faults: Faults): boolean => isSame(faults, present) || go(edited(history, faults))

    return {
      setup,
      faults: present.flatMap((typed) => parseFault(typed) ?? []),
      refusal: refused?.setup === setup ? refused.error : undefined,
      menu,
      openMenu(opener, target) {
        store.setState({ isPlaying: false })
        setRefused(undefined)
        setMenu({ atMs: cursorMs(), target, opener })
      },
      closeMenu: () => setMenu(undefined),
      add: (fault) => edit([...present, formatFault(fault)]),
      replace: (index, fault) => edit(present.with(index, formatFault(fault))),
      remove: (index) => edit(present.toSpliced(index, 1)),
      clear: () => edit(NONE),
      undo: history.past[0] && (() => go(undone(history))),
      redo: history.future[0] && (() => go(redone(history))),
    }
  }, [store, present, setup, run, history, refused, menu])
}
