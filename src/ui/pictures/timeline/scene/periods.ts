import {
  scriptFacts,
  scriptReplies,
  SENT,
  UNANSWERED,
  type ScriptReply,
} from '../../../../scenario/script/replies.ts'
import type { Values } from '../../../../scenario/text/phrase.ts'
import type { Condition, DetailEvent } from '../../../../trace/events.ts'
import type { Trace } from '../../../../trace/trace.ts'
import { clockOf } from '../../../../trace/wall-clock.ts'
import { briefValue, legible } from '../../../text/decode.ts'
import { isCrash } from '../../../parts/look-ups.ts'
import type { Stretch } from './axis.ts'
import { leaseEndUs } from './holds.ts'

export type PeriodKind =
  | Condition
  | 'lock'
  | 'believed'
  | 'lapsed'
  | 'span'
  | 'down'
  | 'unpowered'
  | 'shutDown'
  | 'someDown'
  | 'clusterDown'
  | 'pause'
  | 'partition'
  | 'lag'
  | 'skew'
  | 'clientCut'
  | 'diskFull'
  | 'reset'
  | 'master'
  | 'leader'
  | 'key'
  | 'blocked'
  | 'waiting'

/** A stretch in which something is true of one lane. */
export interface Period extends Stretch {
  readonly kind: PeriodKind
  readonly lane: string
  /** The lane whose hue it takes, when that is not its own. */
  readonly owner?: string
  /** Which of the thin tracks under a lane it runs along. */
  readonly track?: number
  readonly values?: Values
}

const MOST_KEY_CHANGES = 5000
const MOST_KEYS = 2

export function spanPeriods(trace: Trace, span: DetailEvent<'span'>): Period[] {
  const { lane, atUs, endUs, detail } = span
  if (detail.name !== 'lock')
    return [{ kind: 'span', lane, fromUs: atUs, toUs: endUs, values: { name: detail.name } }]
  const leaseUs = leaseEndUs(trace, span)
  if (leaseUs === undefined) return [{ kind: 'believed', lane, fromUs: atUs, toUs: endUs }]
  const lapseUs = Math.min(endUs, Math.max(atUs, leaseUs))
  const held: Period = { kind: 'lock', lane, fromUs: atUs, toUs: lapseUs }
  return lapseUs < endUs ? [held, { kind: 'lapsed', lane, fromUs: lapseUs, toUs: endUs }] : [held]
}

function crashesOf(trace: Trace, lane: string): DetailEvent<'fault'>[] {
  return trace.all('fault', lane).filter(({ detail }) => isCrash(detail))
}

/** A crash takes a server's role and keys with it. */
function endByCrash(crashes: readonly DetailEvent<'fault'>[], period: Period): Period {
  const crash = crashes.find(({ atUs }) => atUs >= period.fromUs && atUs < period.toUs)
  return crash ? { ...period, toUs: crash.atUs } : period
}

export function faultPeriods(trace: Trace): Period[] {
  const isClient = (lane: string): boolean =>
    trace.data.lanes.some(({ name, kind }) => name === lane && kind === 'client')
  return trace.all('fault').flatMap(({ lane, atUs: fromUs, endUs: toUs, detail }): Period[] => {
    switch (detail.kind) {
      case 'crash':
        return [
          { kind: detail.isShutdown && !detail.isForFullDisk ? 'shutDown' : 'down', lane, fromUs, toUs },
        ]
      case 'power-cut':
        return [{ kind: 'unpowered', lane, fromUs, toUs }]
      case 'pause':
        return [{ kind: 'pause', lane, fromUs, toUs }]
      case 'partition':
        return detail.nodes.map((node) => ({
          kind: isClient(node) ? 'clientCut' : 'partition',
          lane: node,
          fromUs,
          toUs,
        }))
      case 'skew':
        return detail.offsetMs === 0
          ? []
          : [{ kind: 'skew', lane, fromUs, toUs, values: { offsetMs: detail.offsetMs } }]
      case 'disk-full':
        return [{ kind: 'diskFull', lane, fromUs, toUs }]
      case 'reset':
        return [{ kind: 'reset', lane, fromUs, toUs }]
      case 'lag': {
        const values = { from: detail.from, delayMs: detail.delayMs }
        const lasting = crashesOf(trace, detail.from).filter(({ fate }) => fate === 'open')
        return detail.delayMs > 0
          ? [endByCrash(lasting, { kind: 'lag', lane: detail.to, fromUs, toUs, values })]
          : []
      }
      default:
        return []
    }
  })
}

/** The stretches in which a cluster's node refuses keys with CLUSTERDOWN. */
export function clusterDownPeriods(trace: Trace): Period[] {
  const recoveries = trace.logs('cluster-ok')
  return trace.logs('cluster-down').map(({ id, lane, atUs: fromUs }) => {
    const toUs = recoveries.find((log) => log.lane === lane && log.id > id)?.atUs ?? trace.data.endUs
    return endByCrash(crashesOf(trace, lane), { kind: 'clusterDown', lane, fromUs, toUs })
  })
}

/** Every start and every full copy loads something. Under this, it is no outage worth a bar. */
const LEAST_LOADING_US = 5000

export function conditionPeriods(trace: Trace): Period[] {
  return trace
    .all('condition')
    .filter(
      ({ detail, atUs, endUs, fate }) =>
        detail.name !== 'loading' || fate === 'open' || endUs - atUs >= LEAST_LOADING_US,
    )
    .map(({ detail, lane, atUs, endUs }) => ({ kind: detail.name, lane, fromUs: atUs, toUs: endUs }))
}

/** Each time that a replica was promoted, or a member led. */
export function rolePeriods(trace: Trace): Period[] {
  const { lanes, endUs } = trace.data
  const hasPeers = lanes.filter(({ kind }) => kind === 'redis').length > 1
  return lanes.flatMap(({ name: lane, kind }) => {
    if (kind !== 'member' && !(kind === 'redis' && hasPeers)) return []
    const changes = trace
      .all(kind === 'member' ? 'member' : 'node', lane)
      .filter((state, index, all) => state.detail.role !== all[index - 1]?.detail.role)
    return changes.flatMap(({ atUs, detail: { role } }, index) => {
      if (role !== 'leader' && !(role === 'master' && atUs > 0)) return []
      const toUs = changes[index + 1]?.atUs ?? endUs
      return toUs > atUs ? [endByCrash(crashesOf(trace, lane), { kind: role, lane, fromUs: atUs, toUs })] : []
    })
  })
}

/** The life of each key that has a TTL, or of every key, on each node, if there are few enough to draw. */
export function keyPeriods(trace: Trace, which: 'expiring' | 'all' = 'expiring'): Period[] {
  if (trace.ids('key').length > MOST_KEY_CHANGES) return []
  const { lanes, endUs } = trace.data
  const tracks: string[] = []
  const periods: Period[] = []
  for (const { name: lane } of lanes) {
    const crashes = crashesOf(trace, lane)
    const clock = clockOf(trace, lane)
    const living = new Map<string, Period & { db: number }>()
    const close = (name: string, atUs: number): void => {
      const period = living.get(name)
      if (period) periods.push(endByCrash(crashes, { ...period, toUs: Math.min(period.toUs, atUs) }))
      living.delete(name)
    }
    for (const { atUs, detail } of trace.all('key', lane)) {
      if ('flushed' in detail) {
        for (const [name, { db }] of living) if (db === (detail.db ?? db)) close(name, atUs)
        continue
      }
      const name = `${detail.db} ${detail.key}`
      close(name, atUs)
      if ('removed' in detail) continue
      const { value, expiresAtUs = Infinity } = detail
      const isLasting = expiresAtUs === Infinity
      if (isLasting ? which === 'expiring' : expiresAtUs <= clock.readingUs(atUs)) continue
      if (!tracks.includes(name) && tracks.push(name) > MOST_KEYS) return []
      // A reentrant lock is a hash whose one field is its holder.
      const [field] = value.type === 'hash' && value.size === 1 ? (value.fields[0] ?? []) : []
      const owner = (value.type === 'string' ? value.head : field)?.split(/\W/)[0]
      const isHeld = lanes.some((each) => each.name === owner && each.kind === 'client')
      living.set(name, {
        kind: 'key',
        lane,
        db: detail.db,
        fromUs: atUs,
        toUs: isLasting ? endUs : clock.reachesUs(expiresAtUs, atUs),
        owner: value.type === 'string' || isHeld ? owner : undefined,
        track: tracks.indexOf(name),
        values: {
          key: legible(detail.key),
          value: isHeld && value.type === 'hash' ? `{${owner}}` : briefValue(value),
          ttlMs: (expiresAtUs - clock.readingUs(atUs)) / 1000,
        },
      })
    }
    for (const name of living.keys()) close(name, endUs)
  }
  return periods
}

const MOST_WAITS = 200
const LEAST_WAIT_US = 10_000

/** Other lines ran before the reply came, or it took far longer than a round trip. */
export function hadToWait({ isPush, line, causeLine, atUs, sentUs }: ScriptReply): boolean {
  return !isPush && (causeLine !== line || atUs - sentUs >= LEAST_WAIT_US)
}

/** The stretches in which a script's client was kept waiting for a reply. */
export function waitPeriods(trace: Trace): Period[] {
  const answered = scriptReplies(trace)
    .filter(hadToWait)
    .map(({ client: lane, sentUs: fromUs, atUs: toUs }): Period => {
      return { kind: 'blocked', lane, fromUs, toUs, values: { waitedMs: (toUs - fromUs) / 1000 } }
    })
  const blockedLines = new Set(scriptFacts(trace, UNANSWERED).map(({ line }) => line))
  const open = scriptFacts(trace, SENT)
    .filter(({ line }) => blockedLines.has(line))
    .map(({ client: lane, atUs: fromUs }): Period => ({
      kind: 'waiting',
      lane,
      fromUs,
      toUs: trace.data.endUs,
    }))
  return answered.length > MOST_WAITS ? open : [...answered, ...open]
}
