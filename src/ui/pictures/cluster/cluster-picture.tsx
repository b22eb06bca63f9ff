import { useContext, useMemo, type ReactNode } from 'react'
import { fill, formatMs } from '../../../scenario/text/phrase.ts'
import type { Trace } from '../../../trace/trace.ts'
import { FaultEditorContext } from '../../panels/faults/editor.ts'
import { useWidthPx } from '../../parts/use-width.ts'
import type { PanelProps, RunView } from '../../run-view.ts'
import { useText } from '../../text/language.ts'
import { plain } from '../../text/prose.tsx'
import { hasPart } from '../chart/framed.ts'
import type { PictureKit } from '../index.ts'
import { faultsAt, holdAt, laneName, troubleOf } from '../timeline/scene/lanes.ts'
import { cardsAt, rowCountOf, type Shows } from './cards.ts'
import { cardHeightPx, NodeCard, tagOf } from './node.tsx'
import { clusterPacing, lanesIn } from './pacing.ts'
import { placeLanes } from './places.ts'
import { PartitionSide } from './side.tsx'
import { SlotRing } from './slot-ring.tsx'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { Wires } from './wires.tsx'
import './cluster.css'

/** How long a lost message stays in sight, in playing time. */
const LINGER_MS = 1200
/** Beside another picture, which sets the pace, it goes by the run's time. */
const COMPACT_LINGER_US = 100_000
const PAGE_HEIGHT_PX = 380
const STAGES = ['applied', 'written', 'synced'] as const

/** How far each persisting node's writes have come on their way to the disk. */
function Disks({ trace, cursorUs }: { trace: Trace; cursorUs: number }): ReactNode {
  const text = useText({ en, zh })
  const faults = faultsAt(trace, cursorUs)
  return trace.data.lanes.map(({ name }) => {
    const disk = trace.latest('disk', name, cursorUs)?.detail
    if (!disk) return null
    const isDown = troubleOf(faults, name) === 'down'
    return (
      <table key={name} className="disk">
        <caption>
          {fill(isDown ? text.diskAtDeath : text.disk, { name, mode: disk.mode.toUpperCase() })}
        </caption>
        <tbody>
          {STAGES.map((stage) => (
            <tr key={stage} title={text.stages[stage][1]}>
              <th scope="row">{text.stages[stage][0]}</th>
              <td className="disk-bar">
                <i style={{ width: `${(100 * disk[stage]) / Math.max(1, disk.applied, disk[stage])}%` }} />
              </td>
              <td>{disk[stage].toLocaleString('en-US')}</td>
              <td className="disk-behind">
                {disk[stage] < disk.applied && fill(text.behind, { count: disk.applied - disk[stage] })}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    )
  })
}

interface Alarm {
  readonly words: string
  readonly isViolation: boolean
  readonly lanes: readonly string[]
}

/** Several holders at once, or else the run's verdict once its violation has happened. */
function alarmAt(
  { trace, judgement, narrator }: RunView,
  atUs: number,
  text: typeof en,
  hidesFuture = false,
): Alarm | undefined {
  const violation = judgement.violations.findLast((each) => each.atUs <= atUs)
  const holders = trace.data.lanes
    .filter(({ name, kind }) => kind === 'client' && holdAt(trace, name, atUs))
    .map(({ name }) => name)
  const blamed = violation?.events.map((id) => trace.event(id).lane) ?? []
  if (holders.length === 2) {
    const [one, other] = holders.map(narrator.nameOf) as [string, string]
    // Whether two holders will do harm is for later to show.
    const isMarked =
      !hidesFuture &&
      judgement.annotations.some(
        (note) => note.tone === 'violation' && 'lanes' in note && note.fromUs <= atUs && atUs <= note.toUs,
      )
    const isViolation = isMarked || holders.every((name) => blamed.includes(name))
    if (isViolation || !violation)
      return { words: fill(text.twoHolders, { one, other }), isViolation, lanes: isViolation ? holders : [] }
  }
  return violation && { words: plain(narrator.title), isViolation: true, lanes: [] }
}

/** The run's machines in place, at the cursor. The Topology panel is its compact form. */
export function Cluster({
  run,
  cursorUs,
  framing,
  isCompact,
}: PanelProps & { isCompact?: boolean }): ReactNode {
  const text = useText({ en, zh })
  const canAddFaults = useContext(FaultEditorContext) !== undefined
  const [stageRef, widthPx] = useWidthPx<HTMLDivElement>()
  const pacing = useMemo(
    () => (isCompact ? undefined : clusterPacing(run, framing)),
    [run, framing, isCompact],
  )
  const { trace, narrator } = run
  const shows: Shows = (part) => hasPart(framing, part)
  const lanes = lanesIn(run, framing)
  const isFew = lanes.every((lane) => lanes.filter(({ kind }) => kind === lane.kind).length <= 2)
  const fontPx = isCompact || (widthPx < 480 && !isFew) ? 11.5 : widthPx < 480 ? 12.5 : 14
  const { places, heightPx } = placeLanes(lanes, {
    widthPx: Math.max(240, widthPx),
    gapPx: isCompact ? 48 : widthPx < 480 ? 66 : 84,
    // A page keeps this much room for its picture, whatever it shows.
    leastHeightPx: isCompact || framing || widthPx < 480 ? 0 : PAGE_HEIGHT_PX,
    heightOf: (lane) => cardHeightPx(rowCountOf(run, lane, shows), fontPx),
    masterOf: ({ name }) => trace.latest('node', name, 0)?.detail.master,
  })
  const cards = cardsAt(
    { run, atUs: cursorUs, shows, text },
    places.map(({ lane }) => lane),
  )
  const tags = places.flatMap((place, index) => tagOf(place, cards[index]!, fontPx) ?? [])
  // A side within another is drawn over it.
  const sides = faultsAt(trace, cursorUs)
    .flatMap((fault) => (fault.kind === 'partition' ? [fault.nodes] : []))
    .sort((one, other) => other.length - one.length)
  const alarm = alarmAt(run, cursorUs, text, framing?.hidesFuture)
  const lostSinceUs =
    pacing?.usAt(pacing.shareAt(cursorUs) - LINGER_MS / pacing.playMs) ?? cursorUs - COMPACT_LINGER_US

  return (
    <div className={isCompact ? 'cluster topology' : 'cluster'}>
      {!isCompact && (
        <div className="cluster-top">
          <p className="cluster-alarm" data-violation={alarm?.isViolation || undefined}>
            {alarm && <b title={alarm.words}>{alarm.isViolation ? `✕ ${alarm.words}` : alarm.words}</b>}
          </p>
          {framing && <span className="cluster-clock">t = {formatMs(cursorUs / 1000)}</span>}
        </div>
      )}
      <div className="cluster-body">
        <div ref={stageRef} className="cluster-stage" style={{ height: widthPx > 0 ? heightPx : 0 }}>
          {widthPx > 0 && (
            <svg width={widthPx} height={heightPx} fontSize={fontPx}>
              {sides.map((names, index) => (
                <PartitionSide key={index} names={names} places={places} />
              ))}
              <Wires
                {...{ trace, places, tags, widthPx, heightPx, text, lostSinceUs }}
                atUs={cursorUs}
                fontPx={Math.min(12, fontPx - 0.5)}
              >
                {places.map((place, index) => (
                  <NodeCard
                    key={place.lane.name}
                    place={place}
                    name={laneName(place.lane, text.timeline.names, narrator)}
                    card={cards[index]!}
                    fontPx={fontPx}
                    isBlamed={alarm?.lanes.includes(place.lane.name) ?? false}
                  />
                ))}
              </Wires>
            </svg>
          )}
        </div>
        {trace.ids('cluster').length > 0 && shows('slots') && (
          <SlotRing trace={trace} cursorUs={cursorUs} isFramed={framing !== undefined} />
        )}
      </div>
      {!framing && (
        <>
          {lanes.some(({ kind }) => kind === 'member') && <p>{text.abstract}</p>}
          {canAddFaults && <p className="cluster-hint">{text.hint}</p>}
          <Disks trace={trace} cursorUs={cursorUs} />
        </>
      )}
    </div>
  )
}

export function Topology(props: PanelProps): ReactNode {
  return <Cluster {...props} isCompact />
}

export const KIT: PictureKit = { Picture: Cluster, pacingOf: clusterPacing }
