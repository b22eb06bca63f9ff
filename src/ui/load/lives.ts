import type { DetailEvent } from '../../trace/events.ts'
import { oncePer } from '../chart/once.ts'
import { coverCounter } from '../chart/sorted.ts'
import type { RunView } from '../run-view.ts'

/** From one write of a key until its deadline, or until it is written again or removed before that. */
export interface Life {
  readonly fromUs: number
  toUs: number
  /** Whether it ends at its deadline. */
  runsOut: boolean
}

export interface KeyLives {
  /** Each key's lives. Keys are in the order in which their first lives end, so jitter shows as a slope. */
  readonly rows: readonly (readonly Life[])[]
  readonly aliveAt: (atUs: number) => number
}

export function buildLives(
  changes: Iterable<Pick<DetailEvent<'key'>, 'atUs' | 'detail'>>,
  prefix: string,
): KeyLives {
  const byKey = new Map<string, Life[]>()
  const cutShort = (lives: Life[] | undefined, atUs: number): void => {
    const last = lives?.at(-1)
    if (last && last.toUs > atUs) Object.assign(last, { toUs: atUs, runsOut: false })
  }
  for (const { atUs, detail } of changes) {
    if ('flushed' in detail) {
      for (const lives of byKey.values()) cutShort(lives, atUs)
    } else if (detail.key.startsWith(prefix)) {
      const lives = byKey.get(detail.key) ?? []
      cutShort(lives, atUs)
      if ('removed' in detail) continue
      lives.push({ fromUs: atUs, toUs: Math.max(atUs, detail.expiresAtUs ?? Infinity), runsOut: true })
      byKey.set(detail.key, lives)
    }
  }
  const rows = [...byKey.values()].sort((one, other) => one[0]!.toUs - other[0]!.toUs || 0)
  const all = rows.flat()
  return {
    rows,
    aliveAt: coverCounter(
      all.map((life) => life.fromUs),
      all.map((life) => life.toUs),
    ),
  }
}

/** The lives of the picture's keys on the node where clients write. */
export const livesOf = oncePer(({ trace, setup }: RunView): KeyLives => {
  const { picture } = setup.scenario
  const node = trace.data.lanes.find(({ kind }) => kind === 'redis')
  return buildLives(trace.all('key', node?.name), (picture.kind === 'load' && picture.keyPrefix) || '')
})

/** At most `count` items, evenly spread. */
export function sampleEvenly<Item>(items: readonly Item[], count: number): readonly Item[] {
  if (items.length <= count) return items
  return Array.from(
    { length: count },
    (_, index) => items[Math.floor(((index + 0.5) * items.length) / count)]!,
  )
}
