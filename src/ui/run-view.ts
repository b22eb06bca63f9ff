import { STARTED } from '../own-code/facts.ts'
import type { Judgement } from '../scenario/judge.ts'
import type { Narrator } from '../scenario/narrate.ts'
import type { Setup } from '../scenario/setup.ts'
import type { Trace } from '../trace/trace.ts'

/** A finished run, ready to draw. */
export interface RunView {
  readonly setup: Setup
  readonly trace: Trace
  readonly judgement: Judgement
  readonly narrator: Narrator
}

/** What a lesson's figure shows of a run. A framed picture has no tools or hints, does not zoom, and takes no keys. */
export interface Framing {
  /** All of them, if absent. */
  readonly lanes?: readonly string[]
  /** Which of the picture's `PICTURE_PARTS` are drawn. All of them, if absent. */
  readonly parts?: readonly string[]
  readonly fromUs: number
  readonly toUs: number
  /** Nothing may give away what comes after the cursor. */
  readonly hidesFuture: boolean
}

/** A panel is a pure function of the run and the cursor. */
export interface PanelProps {
  readonly run: RunView
  readonly cursorUs: number
  readonly framing?: Framing
}

export interface PictureProps extends PanelProps {
  readonly onSeek: (cursorUs: number) => void
  /** The same parameters under the variant to compare with, once that has run. */
  readonly other?: RunView
}

/** How a picture wants the cursor to move through its run. */
export interface Pacing {
  /** The moments that Step and Back visit, rising, from 0 to the run's end. */
  readonly stopsUs: ArrayLike<number>
  /** A moment's place along the scrubber, from 0 to 1. Playing moves along it evenly. */
  readonly shareAt: (atUs: number) => number
  readonly usAt: (share: number) => number
  /** How long playing the whole run takes at normal speed. */
  readonly playMs: number
}

/** Whether its clients are processes, as those of a user's file and of the catalogue's programs are. */
export function isOfProcesses({ setup, trace }: Pick<RunView, 'setup' | 'trace'>): boolean {
  return 'ownCode' in setup.source || trace.facts(STARTED).length > 0
}
