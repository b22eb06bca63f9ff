import { groups } from 'd3-array'
import { fill } from '../../../../scenario/text/phrase.ts'
import type { Box } from '../../timeline/layers/geometry.ts'
import type { Spot } from '../../timeline/layers/labels.ts'
import { shorten, type Sheet } from '../../timeline/layers/sheet.ts'
import { formatExactUs } from '../../timeline/layers/ticks.ts'
import type { Stretch } from '../../timeline/scene/axis.ts'
import type { en } from '../text.en.ts'

export type Words = typeof en

/** From the middle of a client's row. Connections run over its holds, and commands hang under them, towards the servers. */
export const AT_PX = { firstTrack: -13, track: -4, comb: 11, combEnd: 17, over: -27, under: 25 }
const MOST_TIP_LINES = 6
const MOST_TIP_LETTERS = 200
/** Marks nearer than this are drawn as one. */
const LEAST_APART_PX = 7
/** Marks nearer than this share a label. */
export const ONE_LABEL_PX = 70

/** Runs of neighbours that are less than `gapPx` apart. */
export function clusters<Item extends { x: number }>(items: readonly Item[], gapPx: number): Item[][] {
  const all: Item[][] = []
  for (const item of items) {
    if (item.x - (all.at(-1)?.at(-1)!.x ?? -Infinity) < gapPx) all.at(-1)!.push(item)
    else all.push([item])
  }
  return all
}

/** The items that would be drawn on each other. */
export function piles<Item extends { x: number }>(items: readonly Item[]): Item[][] {
  return groups(items, ({ x }) => Math.round(x / LEAST_APART_PX)).map(([, pile]) => pile)
}

export function tipOf(
  { run }: Sheet,
  lane: string,
  when: number | Stretch,
  lines: readonly string[],
  words: Words,
): string {
  const times = typeof when === 'number' ? [when] : [when.fromUs, when.toUs]
  const shown = lines.slice(0, MOST_TIP_LINES).map((line) => shorten(line, MOST_TIP_LETTERS))
  if (lines.length > shown.length) shown.push(fill(words.more, { count: lines.length - shown.length }))
  return [`${run.narrator.nameOf(lane)} · ${times.map(formatExactUs).join(' – ')}`, ...shown].join('\n')
}

export function spotsAlong(
  { left, right }: Pick<Box, 'left' | 'right'>,
  widthPx: number,
  ys: readonly number[],
): Spot[] {
  const [from, to] = [Math.max(0, left), Math.min(widthPx, right)]
  return ys.flatMap((y): Spot[] => [
    { x: (from + to) / 2, y, align: 'middle' },
    { x: from, y, align: 'start' },
    { x: to, y, align: 'end' },
  ])
}

export function counted(count: number, what: string): string {
  return count === 1 ? what : `${count}× ${what}`
}
