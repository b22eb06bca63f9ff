import { InputError } from '../../../scenario/input-error.ts'
import { parseNumber } from '../../../scenario/setup.ts'
import { countLeading } from '../../../trace/trace.ts'
import { attempt } from '../../parts/attempt.ts'
import type { Pacing, RunView } from '../../run-view.ts'
import { usePage, type PageStore } from '../../store.ts'

type Run = Pick<RunView, 'trace' | 'judgement'>

/** Where the cursor stands until it is moved: at what went wrong, or else at the end of the story. */
export function openingUs({ judgement, trace }: Run): number {
  return judgement.violations[0]?.atUs ?? judgement.story.at(-1)?.atUs ?? trace.data.endUs
}

/** The address's `t` in microseconds, or why this run has no such moment. */
export function readTimeUs({ trace }: Run, t: string): number | InputError {
  const range = { default: 0, min: 0, max: trace.data.endUs / 1000, unit: 'decimal' } as const
  return attempt(() => Math.round(parseNumber('t', t, range) * 1000))
}

export function cursorUsOf(run: Run, t: string | undefined): number {
  const { endUs } = run.trace.data
  if (t === undefined) return Math.min(openingUs(run), endUs)
  const atUs = readTimeUs(run, t)
  if (!(atUs instanceof InputError)) return atUs
  return Number(t) > 0 ? endUs : 0
}

export function useCursorUs(run: RunView): number {
  return usePage(({ t }) => cursorUsOf(run, t))
}

/** When the latest beat that the cursor has reached took place. It changes only as the cursor passes a beat. */
export function useBeatUs(run: RunView): number | undefined {
  return usePage(({ t }) => {
    const cursorUs = cursorUsOf(run, t)
    return run.judgement.story.findLast(({ atUs }) => atUs <= cursorUs)?.atUs
  })
}

export const SPEEDS = [0.25, 0.5, 1, 2, 4]

export type Jump = 'back' | 'step' | 'previousBeat' | 'nextBeat'
type CursorMove = Jump | 'play' | 'slower' | 'faster'

/** Where a jump from `cursorUs` lands. Undefined if there is nowhere to go. */
export function targetUs(
  jump: Jump,
  run: RunView,
  { stopsUs }: Pacing,
  cursorUs: number,
): number | undefined {
  const { story } = run.judgement
  const stopUs = (index: number): number => Math.round(stopsUs[index]!)
  switch (jump) {
    case 'back':
      return stopsUs[countLeading(stopsUs.length, (index) => stopUs(index) < cursorUs) - 1]
    case 'step':
      return stopsUs[countLeading(stopsUs.length, (index) => stopUs(index) <= cursorUs)]
    case 'previousBeat':
      return story.findLast(({ atUs }) => atUs < cursorUs)?.atUs
    case 'nextBeat':
      return story.find(({ atUs }) => atUs > cursorUs && cursorUs < run.trace.data.endUs)?.atUs
  }
}

/** From the opening moment, which a shared link spells out, or from the end, playing starts over. */
export function togglePlay(store: PageStore, run: RunView): void {
  const { t, hasMoved, isPlaying } = store.getState()
  const cursorUs = cursorUsOf(run, t)
  const isAtOpening = !hasMoved && cursorUs === cursorUsOf(run, undefined)
  const startsOver = !isPlaying && (isAtOpening || cursorUs >= run.trace.data.endUs)
  store.moveCursor(startsOver ? 0 : cursorUs, !isPlaying)
}

export function makeMove(store: PageStore, move: CursorMove, run: RunView, pacing: Pacing): void {
  const { t, speed } = store.getState()
  const { endUs } = run.trace.data
  const cursorUs = cursorUsOf(run, t)
  if (move === 'play') {
    togglePlay(store, run)
  } else if (move === 'slower' || move === 'faster') {
    store.setState({ speed: SPEEDS[SPEEDS.indexOf(speed) + (move === 'faster' ? 1 : -1)] ?? speed })
  } else {
    store.seek(Math.min(targetUs(move, run, pacing, cursorUs) ?? cursorUs, endUs))
  }
}
