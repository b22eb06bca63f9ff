import type { Topic } from '../../../../course/topics.ts'
import type { Annotation } from '../../../../scenario/scenario.ts'
import type { EventId, MessageEvent } from '../../../../trace/events.ts'
import type { Exchange, Fold } from '../scene/exchanges.ts'
import type { Period } from '../scene/periods.ts'
import type { RunView } from '../../../run-view.ts'
import type { Viewport } from '../scene/axis.ts'
import type { Box, Line } from './geometry.ts'
import type { LabelWish, Spot } from './labels.ts'
import type { LaneRows } from './rows.ts'
import type { Scene } from '../scene/scene.ts'
import type { en } from '../text.en.ts'

interface Mark {
  readonly colour: string
  /** Shown on hover. */
  readonly tip: string
  readonly topics?: readonly Topic[]
  /** When it can first be known, if that is later than where it begins. */
  readonly knownUs?: number
}

export interface Arrow extends Mark, Line {
  readonly weight: 'featured' | 'plain' | 'faint'
  readonly isAnswer: boolean
  readonly message: MessageEvent
  /** The colour that a note gives it in place of its own, and when that can first be known. */
  readonly tone?: { readonly colour: string; readonly knownUs: number }
  readonly ending: 'head' | 'cross' | 'none'
}

export interface Bar extends Mark, Box {
  readonly look: 'solid' | 'hollow' | 'hatched' | 'strip' | 'dotted' | 'comb' | 'band' | 'edge'
  /** A comb's teeth and gaps, in pixels. */
  readonly dashes?: readonly number[]
}

export interface Glyph extends Mark {
  readonly shape: 'crash' | 'diamond' | 'dot' | 'violation' | 'sweep' | 'eviction' | 'square' | 'break'
  readonly x: number
  readonly y: number
}

/** How many messages a row sent in each sliver of time, as an outline about the row. */
export interface Swell extends Mark {
  readonly path: string
  /** It is cut off here. */
  readonly untilPx?: number
}

export interface Marks {
  readonly bars: readonly Bar[]
  readonly swells: readonly Swell[]
  readonly arrows: readonly Arrow[]
  readonly glyphs: readonly Glyph[]
}

export const HALF_BAR_PX = 9
export const GLYPH_RADIUS_PX = {
  crash: 8,
  diamond: 5,
  dot: 3,
  violation: 7,
  sweep: 4,
  eviction: 4,
  square: 3,
  break: 4,
}
export const TONE_COLOURS = { plain: 'var(--ink)', warning: 'var(--warning)', violation: 'var(--violation)' }

export interface Flight {
  readonly exchange: Exchange
  /** The request's arrow. */
  readonly arrow: Arrow
}

/** All that a layer of the picture is drawn from. */
export interface Sheet {
  readonly run: RunView
  readonly scene: Scene
  readonly view: Viewport
  readonly rows: LaneRows
  readonly text: typeof en
  readonly showsChatter: boolean
  readonly overlay?: Overlay
  /** Set in a lesson's figure, which labels the `flagged` requests itself. */
  readonly figure?: {
    readonly flagged: ReadonlySet<EventId>
    readonly wishesFor: (sheet: Sheet, flights: readonly Flight[]) => LabelWish[]
    readonly retell: (sheet: Sheet, note: Annotation, layer: Layer) => Layer
  }
}

/** How a run of a user's own code differs from the catalogue's. It is loaded with such a run, and weighs on no other. */
export interface Overlay {
  readonly scene: Scene
  /** Routine exchanges, which are drawn only with the heartbeats. */
  readonly quiet: readonly Exchange[]
  readonly chatterLabel: string
  readonly spaceRows: (rows: LaneRows) => LaneRows
  readonly holdsOn: (view: Viewport) => Period[]
  readonly stateOf: (client: string, atUs: number) => string
  readonly requestWords: (request: MessageEvent) => string
  /** A further line for a message's tip. */
  readonly originOf: (message: MessageEvent) => string | undefined
  readonly foldLayer: (sheet: Sheet, fold: Fold) => Layer
  readonly layers: (sheet: Sheet) => Layer[]
}

export type Layer = Partial<Marks> & { readonly wishes?: readonly LabelWish[] }

/** The order in which labels get their room. */
export const RANK = { violation: 0, note: 1, state: 2, milestone: 3, command: 4, fold: 5, aside: 6, minor: 7 }

/** From the middle of a row to the middle of a line of text that clears the row's bars. */
export const BESIDE_ROW_PX = 17

/** Spots at each of these heights, on either side of `x` and over it. */
export function spotsAround(x: number, ys: readonly number[], clearPx = 7): Spot[] {
  return ys.flatMap((y): Spot[] => [
    { x: x + clearPx, y, align: 'start' },
    { x: x - clearPx, y, align: 'end' },
    { x, y, align: 'middle' },
  ])
}

export function shorten(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text
}
