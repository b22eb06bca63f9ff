import { amountMsOf, type TimedFault } from './fault.ts'
import { namesIn } from './fault-state.ts'

export const FAULT_FORMS =
  'crash:NAME@MS, restart:NAME@MS, power-cut:NODE@MS, pause:NAME@MS, resume:NAME@MS, partition:NAME,…@MS, lag:FROM,TO,MS@MS, reset:CLIENT@MS, disk-full:NODE@MS, heal@MS, skew:NAME,MS@MS'
/** No time in a fault is longer than an hour. */
export const MAX_FAULT_MS = 3_600_000

const FORM = /^([a-z-]+)(?::([^@]+))?@([^@]+)$/i
const TIME = /^([+-]?\d+(?:\.\d+)?)(ms|s)?$/i

/** Milliseconds, to the microsecond. NaN if it is no time, or too long a one. */
function parseMs(text = ''): number {
  const [, amount, unit] = TIME.exec(text.trim()) ?? []
  const ms = Math.round(Number(amount) * (unit?.toLowerCase() === 's' ? 1e6 : 1e3)) / 1e3
  return Math.abs(ms) <= MAX_FAULT_MS ? ms + 0 : NaN
}

/** A fault as it stands on the command line and in an address, such as `crash:redis1@2500`. */
export function parseFault(text: string): TimedFault | undefined {
  const [, typedKind = '', list, time] = FORM.exec(text.trim()) ?? []
  const kind = typedKind.toLowerCase()
  const words = list?.split(',').map((word) => word.trim()) ?? []
  const [target = '', second = ''] = words
  const atMs = parseMs(time)
  const lastMs = parseMs(words.at(-1))
  if (!(atMs >= 0) || words.includes('')) return undefined
  switch (kind) {
    case 'crash':
    case 'restart':
    case 'power-cut':
    case 'pause':
    case 'resume':
    case 'reset':
    case 'disk-full':
      return words.length === 1 ? { atMs, kind, target } : undefined
    case 'partition':
      return words.length > 0 ? { atMs, kind, nodes: words } : undefined
    case 'lag':
      return words.length === 3 && lastMs >= 0
        ? { atMs, kind, from: target, to: second, delayMs: lastMs }
        : undefined
    case 'skew':
      return words.length === 2 && !Number.isNaN(lastMs)
        ? { atMs, kind, target, offsetMs: Math.round(lastMs) }
        : undefined
    case 'heal':
      return words.length === 0 ? { atMs, kind } : undefined
    default:
      return undefined
  }
}

export function formatFault(fault: TimedFault): string {
  const list = namesIn(fault)
    .concat(amountMsOf(fault)?.toString() ?? [])
    .join(',')
  return `${fault.kind}${list && ':'}${list}@${fault.atMs}`
}
