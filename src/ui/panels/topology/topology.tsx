import { useContext, useId, type ReactNode } from 'react'
import { fill } from '../../../scenario/text/phrase.ts'
import type { Trace } from '../../../trace/trace.ts'
import { laneColour } from '../../theme/lane-colour.ts'
import { faultsAt, laneName, troubleOf } from '../../pictures/timeline/scene/lanes.ts'
import { messageWords } from '../../pictures/timeline/scene/message-words.ts'
import type { PanelProps } from '../../run-view.ts'
import { useText } from '../../text/language.ts'
import { FaultEditorContext } from '../faults/editor.ts'
import {
  pathOf,
  placeLanes,
  pointAlong,
  routeBetween,
  WIDTH,
  type CardPlace,
  type LinkPath,
} from './places.ts'
import { SlotRing } from './slot-ring.tsx'
import { cardOf, flightsAt, hasReplication, linksAt, shardsOf, type NodeCard } from './snapshot.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import './topology.css'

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

const LINE_HEIGHT = 14

function Box({
  place: { lane, x, y, width, height },
  name,
  card,
}: {
  place: CardPlace
  name: string
  card: NodeCard
}): ReactNode {
  const editor = useContext(FaultEditorContext)
  const open = lane.kind === 'database' ? undefined : editor?.openMenu
  const top = 4 - (card.lines.length * LINE_HEIGHT) / 2
  return (
    <g
      className={`topology-box${card.isFilled ? ' is-filled' : ''}${card.isStopped ? ' is-stopped' : ''}`}
      style={{ color: card.colour }}
      transform={`translate(${x} ${y})`}
      role={open ? 'button' : 'img'}
      tabIndex={open && 0}
      aria-haspopup={open && 'dialog'}
      aria-label={[name, ...card.lines].join(', ')}
      onClick={({ currentTarget }) => open?.(currentTarget, lane.name)}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' && event.key !== ' ') return
        event.preventDefault()
        open?.(event.currentTarget, lane.name)
      }}
    >
      <rect x={-width / 2} y={-height / 2} width={width} height={height} rx={8} />
      <text className="topology-name" y={top}>
        {name}
      </text>
      {card.lines.map((line, index) => (
        <text key={index} y={top + (index + 1) * LINE_HEIGHT}>
          {line}
        </text>
      ))}
    </g>
  )
}

export function Topology({ run: { trace, narrator }, cursorUs }: PanelProps): ReactNode {
  const text = useText({ en, zh })
  const headId = useId()
  const { lanes } = trace.data
  const hasMembers = lanes.some(({ kind }) => kind === 'member')
  const canAddFaults = useContext(FaultEditorContext) !== undefined
  const isCluster = trace.ids('cluster').length > 0
  const { places, height } = placeLanes(
    lanes,
    hasMembers || hasReplication(trace),
    isCluster ? shardsOf(trace) : undefined,
  )
  const placeOf = (name: string): CardPlace => places.find(({ lane }) => lane.name === name)!
  const routeOf = (from: string, to: string): LinkPath => routeBetween(placeOf(from), placeOf(to))
  const faults = faultsAt(trace, cursorUs)
  const flights = flightsAt(trace, cursorUs).map(({ message, message: { id, lane, peer }, share }) => ({
    id,
    words: messageWords(message, text.timeline),
    share,
    route: routeOf(lane, peer),
    colour: laneColour(trace, placeOf(peer).lane.kind === 'client' ? peer : lane),
  }))
  const boxes = places.map((place) => ({
    place,
    name: laneName(place.lane, text.timeline.names, narrator),
    card: cardOf(trace, faults, place.lane, cursorUs, text),
  }))

  return (
    <div className="topology">
      <svg viewBox={`0 0 ${WIDTH} ${height}`}>
        <marker id={headId} viewBox="0 -4 8 8" refX={8} markerWidth={6} markerHeight={6} orient="auto">
          <path className="topology-head" d="M0-4L8 0 0 4z" />
        </marker>
        {flights.map(({ id, route, colour }) => (
          <path key={id} className="topology-trail" d={pathOf(route)} style={{ color: colour }} />
        ))}
        {linksAt(trace, faults, cursorUs).map(({ from, to, state, lagMs }) => {
          const route = routeOf(from, to)
          const side = route.to.x < route.from.x ? -1 : 1
          const wordsY = route.from.y === route.to.y ? route.to.y + 14 : route.bend.y + 4
          return (
            <g key={to} className={`topology-link is-${state}`}>
              <path d={pathOf(route)} markerEnd={state === 'up' ? `url(#${headId})` : undefined} />
              <text x={route.to.x + side * 5} y={wordsY} textAnchor={side > 0 ? 'start' : 'end'}>
                {state === 'up' ? lagMs > 0 && fill(text.lag, { lagMs }) : text.links[state]}
              </text>
            </g>
          )
        })}
        {boxes.map((box) => (
          <Box key={box.place.lane.name} {...box} />
        ))}
        {flights.map(({ id, route, share, colour, words }) => {
          const { x, y } = pointAlong(route, share)
          return (
            <circle key={id} className="topology-flight" cx={x} cy={y} r={4.5} style={{ color: colour }}>
              <title>{words}</title>
            </circle>
          )
        })}
      </svg>
      {hasMembers && <p>{text.abstract}</p>}
      {canAddFaults && <p>{text.hint}</p>}
      {isCluster && <SlotRing trace={trace} cursorUs={cursorUs} />}
      <Disks trace={trace} cursorUs={cursorUs} />
    </div>
  )
}
