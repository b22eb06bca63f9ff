import type { ReactNode } from 'react'
import { textFromBytes } from '../../resp/bytes.ts'
import { fill, formatMs } from '../../scenario/text/phrase.ts'
import type { Trace } from '../../trace/trace.ts'
import { laneColour } from '../lane-colour.ts'
import { useText } from '../text/language.ts'
import type { NodeHolding } from './holdings.ts'
import type { KeyWrite } from './key-history.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { ownerOf, Value } from './value.tsx'

interface KeyProps {
  readonly trace: Trace
  readonly write: KeyWrite
  /** Absent on a node that is down: its clock has stopped. */
  readonly atUs: number | undefined
  readonly isLatest: boolean
}

function Key({ trace, write, atUs, isLatest }: KeyProps): ReactNode {
  const text = useText({ en, zh })
  const { key, value, expiresAtUs } = write.detail
  const leftUs = atUs === undefined || expiresAtUs === undefined ? undefined : expiresAtUs - atUs
  const isOverdue = leftUs !== undefined && leftUs <= 0
  return (
    <div className="keys-line" data-latest={isLatest || undefined} data-overdue={isOverdue || undefined}>
      <code className="keys-name">{textFromBytes(key)}</code>
      <code>=</code>
      <Value trace={trace} value={value} />
      {isOverdue && <span className="keys-overdue">{text.overdue}</span>}
      {leftUs !== undefined && !isOverdue && (
        <span className="keys-ttl">
          <span className="keys-bar">
            <i
              style={{
                width: `${(100 * leftUs) / (expiresAtUs! - write.atUs)}%`,
                background: laneColour(trace, ownerOf(trace, value.head) ?? write.lane),
              }}
            />
          </span>
          <span className="keys-left">{formatMs(leftUs / 1000)}</span>
        </span>
      )}
      {isLatest && <Latest />}
    </div>
  )
}

function Latest(): ReactNode {
  const text = useText({ en, zh })
  return <span className="keys-latest" role="img" aria-label={text.latest} title={text.latest} />
}

interface NodeKeysProps {
  readonly trace: Trace
  readonly holding: NodeHolding
  readonly atUs: number
  /** When a key last changed, on any node. */
  readonly latestUs: number
}

export function NodeKeys({ trace, holding, atUs, latestUs }: NodeKeysProps): ReactNode {
  const text = useText({ en, zh })
  const { count, newest, lastChange, isDown, overdue, bytesBehind } = holding
  const isPartial = count > newest.length
  const notes = [
    isDown && (count === 0 ? text.downEmpty : text.down),
    !isDown && count === 0 && text.empty,
    isPartial && fill(text.count, { count }),
    isPartial && overdue > 0 && fill(text.overdueCount, { overdue }),
    bytesBehind > 0 && fill(text.behind, { bytes: bytesBehind }),
  ].filter(Boolean)
  const note = notes.length > 0 && <span className="keys-note">{notes.join(text.separator)}</span>
  const removal =
    !isDown && lastChange?.atUs === latestUs && 'removed' in lastChange.detail ? lastChange.detail : undefined
  // A removal takes the place of the oldest key shown, so a long list keeps its height.
  const shown = newest.slice(0, removal && isPartial ? -1 : undefined)
  if (!isPartial) shown.sort((one, other) => (one.detail.key < other.detail.key ? -1 : 1))
  const isNoteFirst = isDown || isPartial || count === 0
  return (
    <>
      {isNoteFirst && note}
      {removal && (
        <div className="keys-line" data-latest>
          <del>
            <code>{textFromBytes(removal.key)}</code>
          </del>
          <span className="keys-aside">{text.removed[removal.removed]}</span>
          <Latest />
        </div>
      )}
      {shown.map((write) => (
        <Key
          key={write.id}
          trace={trace}
          write={write}
          atUs={isDown ? undefined : atUs}
          isLatest={!isDown && write.id === lastChange?.id && write.atUs === latestUs}
        />
      ))}
      {!isNoteFirst && note}
    </>
  )
}
