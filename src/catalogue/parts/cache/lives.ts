import type { DetailEvent } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { clockOf } from '../../../trace/wall-clock.ts'

/** From one write of a key until its deadline, or until it is written again or lost before that. */
export interface Life {
  readonly fromUs: number
  toUs: number
  /** Whether it ends at its deadline. */
  runsOut: boolean
}

/** Each key's lives. Keys are in the order in which their first lives end, so jitter shows as a slope. */
export function buildLives(
  changes: Iterable<Pick<DetailEvent<'key'>, 'atUs' | 'detail'>>,
  prefix: string,
  expiryUs = (deadlineUs: number, fromUs: number): number => Math.max(deadlineUs, fromUs),
): Life[][] {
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
      lives.push({ fromUs: atUs, toUs: expiryUs(detail.expiresAtUs ?? Infinity, atUs), runsOut: true })
      byKey.set(detail.key, lives)
    }
  }
  return [...byKey.values()].sort((one, other) => one[0]!.toUs - other[0]!.toUs || 0)
}

/** Of the keys with this prefix on the first node. Only the model sees them, and only until its trace samples. */
export function livesIn(trace: Trace, prefix: string): Life[][] {
  const node = trace.data.lanes.find(({ kind }) => kind === 'redis')?.name
  const deaths = trace
    .all('fault', node)
    .filter(({ detail }) => detail.kind === 'crash' || detail.kind === 'power-cut')
    .map(({ id, atUs }) => ({ id, atUs, detail: { flushed: true } as const }))
  return buildLives(
    [...trace.all('key', node), ...deaths].sort((one, other) => one.id - other.id),
    prefix,
    (deadlineUs, fromUs) => clockOf(trace, node ?? '').reachesUs(deadlineUs, fromUs),
  )
}
