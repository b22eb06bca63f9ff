import { amountMsOf } from '../../../../faults/fault.ts'
import type { Namer } from '../../../../scenario/narrate.ts'
import { LEFT_FROZEN, TIME_LIMIT } from '../../../../scenario/runtime/ending.ts'
import { fill, formatMs, type Language } from '../../../../scenario/text/phrase.ts'
import { NO_EVENT, type KeyChange, type TraceEvent } from '../../../../trace/events.ts'
import { isFact } from '../../../../trace/fact.ts'
import { isMessage } from '../../../../trace/trace.ts'
import { en as faultsEn } from '../../faults/text.en.ts'
import { zh as faultsZh } from '../../faults/text.zh.ts'
import { nameOf } from '../../faults/fault-marks.tsx'
import { briefValue, decodeEscapes, legible } from '../../../text/decode.ts'
import { requestWords } from '../../../pictures/timeline/scene/message-words.ts'
import { MILESTONE_NAMES } from '../../../pictures/timeline/scene/milestones.ts'
import { en as timelineEn } from '../../../pictures/timeline/text.en.ts'
import { zh as timelineZh } from '../../../pictures/timeline/text.zh.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const TEXTS = {
  en: { text: en, faults: faultsEn, timeline: timelineEn },
  zh: { text: zh, faults: faultsZh, timeline: timelineZh },
}

/** Their values are Faultline's words. Those of other fields are a program's data. */
const WORDED_FIELDS = ['role', 'health']

/** What happened: words in the reader's language, what the run itself wrote, and how it turned out. */
export interface Description {
  readonly words: string
  readonly code?: string
  readonly outcome?: string
}

function describeKey(change: KeyChange, text: typeof en): Description {
  if ('flushed' in change) return { words: text.keys.flushed }
  const key = legible(change.key)
  if ('removed' in change) return { words: text.keys[change.removed], code: key }
  const { value } = change
  if (value.type !== 'string')
    return {
      words: text.keys.written,
      code: key,
      outcome: fill(text.size, { type: value.type, count: value.size }),
    }
  return {
    words: text.keys.written,
    code: `${key} = ${briefValue(value)}`,
  }
}

/** A word that has no entry, as in a file of another version, stands as it was stored. */
function wordFor(words: Readonly<Record<string, string>>, id: string): string {
  return Object.hasOwn(words, id) ? words[id]! : id
}

/** A fact or a state, field by field. */
function describeReport(name: string, fields: object, text: typeof en, namer: Namer): Description {
  const pairs = Object.entries(fields).map(([field, value]: [string, unknown]) => {
    let shown = typeof value === 'string' ? value : JSON.stringify(value)
    if (typeof value === 'number') shown = String(Number(value.toFixed(3)))
    else if (field === 'client' || field === 'subject') shown = namer(shown)
    else if (typeof value === 'boolean' || WORDED_FIELDS.includes(field)) shown = wordFor(text.values, shown)
    return `${wordFor(text.fields, field)}=${shown}`
  })
  return { words: text.reports, code: [wordFor(text.facts, name), ...pairs].join(' ') }
}

export function describe(event: TraceEvent, language: Language, namer: Namer): Description {
  const { text, faults, timeline } = TEXTS[language]
  if (isMessage(event))
    return {
      words: event.cause === NO_EVENT ? text.messages[event.kind] : text.reply,
      code: decodeEscapes(requestWords(event, timeline)),
      outcome: event.fate === 'done' ? undefined : timeline.fates[event.fate],
    }
  const lasting =
    event.fate === 'open' ? text.toTheEnd : fill(text.lasts, { forMs: (event.endUs - event.atUs) / 1000 })
  switch (event.kind) {
    case 'span':
      return event.detail.name === 'lock'
        ? { words: text.holdsLock, outcome: lasting }
        : { words: text.begins, code: event.detail.name, outcome: lasting }
    case 'fault': {
      const fault = event.detail
      const amountMs = amountMsOf(fault)
      return {
        words: fill(text.fault, {
          name: 'isShutdown' in fault && !fault.isForFullDisk ? 'SHUTDOWN' : nameOf(fault, faults, namer),
        }),
        outcome: amountMs === undefined ? undefined : formatMs(amountMs),
      }
    }
    case 'condition':
      return { words: timeline.periods[event.detail.name][0]!, outcome: lasting }
    case 'log': {
      const { name, about = '' } = event.detail
      const milestone = MILESTONE_NAMES.get(name)
      return {
        words: text.logs,
        code: `${name} ${about}`.trim(),
        outcome: milestone && timeline.milestones[milestone].name,
      }
    }
    case 'key':
      return describeKey(event.detail, text)
    case 'sweep':
      return { words: fill(text.sweep, { sampled: event.detail.sampled, expired: event.detail.expired }) }
    case 'eviction':
      return { words: text.victim, code: legible(event.detail.key), outcome: event.detail.policy }
    case 'fact': {
      const { name, ...fields } = event.detail
      if (isFact(event, LEFT_FROZEN)) return { words: text.leftFrozen }
      if (isFact(event, TIME_LIMIT)) return { words: text.timeLimit }
      return describeReport(name, fields, text, namer)
    }
    case 'line':
      return { words: text.reports, code: event.detail }
    default:
      return describeReport(event.kind, event.detail, text, namer)
  }
}
