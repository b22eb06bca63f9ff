import type { ReactNode } from 'react'
import { about, keyTopic, laneTopic } from '../../../course/topics.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { DATABASE, DATABASE_REPLICA } from '../../../scenario/topology.ts'
import type { Trace } from '../../../trace/trace.ts'
import { crashAt } from '../../parts/look-ups.ts'
import { Steady } from '../../pictures/chart/steady.tsx'
import type { PanelProps, RunView } from '../../run-view.ts'
import { useText } from '../../text/language.ts'
import { nodesAt, tableAt, type NodeHolding, type RowHolding } from './holdings.ts'
import { Key, Name, RemovedKey } from './key.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import './keys.css'

interface NodeKeysProps {
  readonly trace: Trace
  readonly holding: NodeHolding
  readonly atUs: number
  /** When a key last changed, on any node. */
  readonly latestUs: number
  readonly isLarge: boolean
}

function NodeKeys({ trace, holding, atUs, latestUs, isLarge }: NodeKeysProps): ReactNode {
  const text = useText({ en, zh })
  const { count, newest, lastChangeUs, isDown, overdue, bytesBehind } = holding
  const isPartial = count > newest.length
  const notes = [
    isDown && (count === 0 ? text.downEmpty : text.down),
    !isDown && count === 0 && text.empty,
    isPartial && fill(text.count, { count }),
    isPartial && overdue > 0 && fill(text.overdueCount, { overdue }),
    bytesBehind > 0 && fill(text.behind, { bytes: bytesBehind }),
  ].filter(Boolean)
  const note = notes.length > 0 && <span className="keys-note">{notes.join(text.separator)}</span>
  const removals = !isDown && lastChangeUs === latestUs ? holding.removals : []
  // Removals take the places of the oldest keys shown, so a long list keeps its height.
  const writes = newest.slice(0, newest.length - (isPartial ? removals.length : 0))
  const isNoteFirst = isDown || isPartial || count === 0
  return (
    <>
      {isNoteFirst && note}
      {[...writes, ...removals]
        .toSorted((one, other) => one.place - other.place)
        .map((change) =>
          'before' in change ? (
            <Key
              key={change.place}
              trace={trace}
              write={change}
              atUs={isDown ? undefined : atUs}
              isLatest={!isDown && change.atUs === latestUs}
              isLarge={isLarge}
            />
          ) : (
            <RemovedKey key={change.place} removal={change} />
          ),
        )}
      {!isNoteFirst && note}
    </>
  )
}

interface HolderProps {
  readonly lane: string
  readonly name?: string
  readonly isDown?: boolean
  readonly children: ReactNode
}

function Holder({ lane, name = lane, isDown, children }: HolderProps): ReactNode {
  return (
    <div className="keys-holder" role="group" aria-label={name} data-down={isDown || undefined}>
      <b {...about(laneTopic(lane))}>{name}</b>
      <div>{children}</div>
    </div>
  )
}

function Member({ trace, name, atUs }: { trace: Trace; name: string; atUs: number }): ReactNode {
  const text = useText({ en, zh })
  const crash = crashAt(trace, name, atUs)
  const isDown = crash !== undefined
  const holder = trace.latest('member', name, isDown ? trace.event(crash).atUs : atUs)?.detail.holder
  return (
    <Holder lane={name} isDown={isDown}>
      <span className="keys-note">
        {[isDown && text.memberDown, holder === undefined && text.noHolder]
          .filter(Boolean)
          .join(text.separator)}
      </span>
      {holder !== undefined && (
        <div className="keys-line">
          {text.holder}
          <code>
            <Name trace={trace} name={holder} />
          </code>
        </div>
      )}
    </Holder>
  )
}

function DatabaseRow({ run, holding }: Pick<PanelProps, 'run'> & { holding: RowHolding }): ReactNode {
  const text = useText({ en, zh })
  const { row, value, writer, fence } = holding
  return (
    <div className="keys-line keys-row" {...about(keyTopic(row))}>
      <code>
        {row} = {value}
      </code>
      {writer !== undefined && (
        <span className="keys-aside">
          {text.writer} <Name trace={run.trace} name={writer} shown={run.narrator.nameOf(writer)} />
        </span>
      )}
      {fence !== undefined && <span className="keys-aside">{fill(text.fence, { fence })}</span>}
    </div>
  )
}

interface KeysProps extends PanelProps {
  /** There is room for more keys, and for more of each. */
  readonly isLarge?: boolean
  /** The latest change is not marked if it came before this. */
  readonly markedFromUs?: number
}

export function KeysAt({
  run,
  run: { trace },
  cursorUs,
  framing,
  isLarge = false,
  markedFromUs = 0,
}: KeysProps): ReactNode {
  const text = useText({ en, zh })
  const { lanes, sampledFromUs } = trace.data
  const knownUs = Math.min(cursorUs, sampledFromUs ?? Infinity)
  const nodes = nodesAt(trace, knownUs, isLarge, framing?.lanes)
  const isShown = (lane: string): boolean => framing?.lanes?.includes(lane) ?? true
  const latestUs = Math.max(markedFromUs, ...nodes.map(({ lastChangeUs }) => lastChangeUs ?? 0))
  const tables = [
    { lane: DATABASE, name: text.database },
    { lane: DATABASE_REPLICA, name: text.databaseReplica },
  ]
    .map((table) => ({ ...table, rows: tableAt(run, table.lane, cursorUs) }))
    .filter(({ lane, rows }) => isShown(lane) && rows.length > 0)
  return (
    <div className="keys" data-large={isLarge || undefined} data-framed={framing && true}>
      {knownUs < cursorUs && <p className="keys-sampled">{fill(text.sampled, { atMs: knownUs / 1000 })}</p>}
      {nodes.map((holding) => (
        <Holder key={holding.node} lane={holding.node} isDown={holding.isDown}>
          <NodeKeys trace={trace} holding={holding} atUs={knownUs} latestUs={latestUs} isLarge={isLarge} />
        </Holder>
      ))}
      {lanes
        .filter(({ kind, name }) => kind === 'member' && isShown(name))
        .map(({ name }) => (
          <Member key={name} trace={trace} name={name} atUs={cursorUs} />
        ))}
      {tables.length > 0 && nodes.length > 0 && <hr />}
      {tables.map(({ lane, name, rows }) => (
        <Holder key={lane} lane={lane} name={name}>
          {rows.map((holding) => (
            <DatabaseRow key={holding.row} run={run} holding={holding} />
          ))}
        </Holder>
      ))}
    </div>
  )
}

/** Just before a key goes, it may be marked as overdue, which takes room. */
export function keyChangesUs({ trace }: RunView): number[] {
  const { atUs } = trace.data.columns
  const changes = [...trace.ids('key'), ...trace.ids('fault'), ...trace.ids('member')]
  return changes.flatMap((id) => [atUs[id]! - 1, atUs[id]!])
}

export function Keys(props: KeysProps): ReactNode {
  return (
    <Steady {...props} changesUsOf={keyChangesUs}>
      {(atUs) => (
        <KeysAt {...props} cursorUs={atUs} markedFromUs={atUs === props.cursorUs ? props.markedFromUs : 0} />
      )}
    </Steady>
  )
}
