import type { ReactNode } from 'react'
import { about, keyTopic } from '../../../course/topics.ts'
import type { Bytes } from '../../../resp/bytes.ts'
import { fill, formatMs } from '../../../scenario/text/phrase.ts'
import type { Trace } from '../../../trace/trace.ts'
import { clockOf } from '../../../trace/wall-clock.ts'
import { laneColour } from '../../theme/lane-colour.ts'
import { readable } from '../../text/decode.ts'
import { useText } from '../../text/language.ts'
import { Figure, kindOf } from './figures/figure.tsx'
import { LAST_MILLISECOND_US, type KeyRemoval, type KeyWrite } from './key-history.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

/** The client that a value names, as in `A` or `A:1f3c`. */
function ownerOf(trace: Trace, value: string): string | undefined {
  const [prefix] = value.split(':')
  return trace.data.lanes.find(({ kind, name }) => kind === 'client' && name === prefix)?.name
}

/** Text that names a client takes that client's hue. */
export function Name({
  trace,
  name,
  shown = name,
}: {
  trace: Trace
  name: string
  shown?: string
}): ReactNode {
  const owner = ownerOf(trace, name)
  return owner === undefined ? shown : <b style={{ color: laneColour(trace, owner) }}>{shown}</b>
}

const LONGEST_NAME_BYTES = 200
const DAY_MS = 86_400_000

interface KeyProps {
  readonly trace: Trace
  readonly write: KeyWrite
  /** Absent on a node that is down: its clock has stopped. */
  readonly atUs: number | undefined
  readonly isLatest: boolean
  readonly isLarge: boolean
}

function KeyName({ detail: { db, key } }: { readonly detail: { db: number; key: Bytes } }): ReactNode {
  const text = useText({ en, zh })
  const name = readable(key.slice(0, LONGEST_NAME_BYTES), key.length > LONGEST_NAME_BYTES)
  return (
    <>
      {db !== 0 && <span className="keys-db">{fill(text.db, { db })}</span>}
      <code className="keys-name" title={name}>
        {name}
      </code>
    </>
  )
}

function Latest(): ReactNode {
  const text = useText({ en, zh })
  return <span className="keys-latest" role="img" aria-label={text.latest} title={text.latest} />
}

function TimeToLive({ trace, write, leftUs }: { trace: Trace; write: KeyWrite; leftUs: number }): ReactNode {
  const text = useText({ en, zh })
  const { value, expiresAtUs } = write.detail
  const owner = value.type === 'string' ? ownerOf(trace, value.head) : undefined
  const wholeUs = expiresAtUs! - clockOf(trace, write.lane).readingUs(write.deadlineSetUs)
  // A step back of the clock can leave more than there was.
  const width = `${(100 * leftUs) / Math.max(1, leftUs, wholeUs)}%`
  const leftMs = leftUs / 1000
  return (
    <span className="keys-ttl" title={text.ttl}>
      <span className="keys-bar">
        <i style={{ width, background: laneColour(trace, owner ?? write.lane) }} />
      </span>
      <span className="keys-left">
        {leftMs < 2 * DAY_MS ? formatMs(leftMs) : fill(text.days, { count: Math.round(leftMs / DAY_MS) })}
      </span>
    </span>
  )
}

export function Key({ trace, write, atUs, isLatest, isLarge }: KeyProps): ReactNode {
  const text = useText({ en, zh })
  const { value, expiresAtUs } = write.detail
  const leftUs =
    atUs === undefined || expiresAtUs === undefined
      ? undefined
      : expiresAtUs - clockOf(trace, write.lane).readingUs(atUs)
  const isOverdue = leftUs !== undefined && leftUs <= -LAST_MILLISECOND_US
  const kind = kindOf(value)
  const plain = value.type === 'string' && kind === 'string' ? value : undefined
  const isCut = plain !== undefined && plain.size > plain.head.length
  const shown = plain && readable(plain.head, isCut)
  return (
    <div
      className="keys-key"
      data-latest={isLatest || undefined}
      data-overdue={isOverdue || undefined}
      {...about(keyTopic(write.detail.key))}
    >
      <div className="keys-line">
        <KeyName detail={write.detail} />
        {shown !== undefined && (
          <>
            <code>=</code>
            <code className="keys-value" title={shown}>
              <Name trace={trace} name={shown} />
            </code>
          </>
        )}
        {(!plain || isCut) && (
          <span className="keys-kind">{fill(text.kinds[kind], { size: value.size })}</span>
        )}
        {isOverdue && <span className="keys-overdue">{text.overdue}</span>}
        {leftUs !== undefined && !isOverdue && (
          <TimeToLive trace={trace} write={write} leftUs={Math.max(0, leftUs)} />
        )}
        {isLatest && <Latest />}
      </div>
      <Figure value={value} before={isLatest ? write.before : value} isLarge={isLarge} />
    </div>
  )
}

export function RemovedKey({ removal: { detail } }: { readonly removal: KeyRemoval }): ReactNode {
  const text = useText({ en, zh })
  return (
    <div className="keys-key" data-latest data-removed {...about(keyTopic(detail.key))}>
      <div className="keys-line">
        <KeyName detail={detail} />
        <span className="keys-aside">{text.removed[detail.removed]}</span>
        <Latest />
      </div>
    </div>
  )
}
