import { cross, least, max, min, range } from 'd3-array'
import type { ReactNode } from 'react'
import { crosses, overlap, pointAlong, routeBetween, type Box, type Place, type Route } from './places.ts'

/** One side of a partition, in one piece: rooms that hold its lanes and no other, and corridors between the rooms. */
interface Side {
  readonly rooms: readonly Box[]
  readonly corridors: readonly Route[]
}

const PAD = { x: 4.5, y: 6 }
const CORRIDOR_PX = 26
/** Any detour is better than a corridor that passes behind a stranger. */
const BEHIND_PX = 10_000

function around(boxes: readonly Box[]): Box {
  const [left, right] = [min(boxes, (b) => b.x - b.width / 2)!, max(boxes, (b) => b.x + b.width / 2)!]
  const [top, bottom] = [min(boxes, (b) => b.y - b.height / 2)!, max(boxes, (b) => b.y + b.height / 2)!]
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top }
}

/** The route, bent as little as will take it between the strangers that it would pass behind. */
function clearOf(strangers: readonly Box[], route: Route, places: readonly Box[]): Route {
  const [left, right] = [min(places, ({ x }) => x)!, max(places, ({ x }) => x)!]
  const bent = range(0, right - left, 8)
    .flatMap((dx) => [dx, -dx].map((by) => ({ ...route, bend: { ...route.bend, x: route.bend.x + 2 * by } })))
    .filter((each) => pointAlong(each, 0.5).x >= left && pointAlong(each, 0.5).x <= right)
  const passing = (marginPx: number): Route | undefined =>
    bent.find(
      (each) =>
        !strangers.some((box) =>
          crosses(each, { ...box, width: box.width + marginPx, height: box.height + marginPx }),
        ),
    )
  return passing(CORRIDOR_PX + 8) ?? passing(0) ?? route
}

export function sideOf(names: readonly string[], places: readonly Place[]): Side {
  const waiting = places.filter(({ lane }) => names.includes(lane.name))
  const strangers = places.filter((place) => !waiting.includes(place))
  const isClear = (...boxes: Box[]): boolean =>
    !strangers.some((box) => overlap({ ...box, width: box.width + 4 * PAD.x }, around(boxes)))
  const costOf = ([one, other]: [Place, Place]): number =>
    Math.hypot(one.x - other.x, one.y - other.y) +
    (strangers.some((box) => crosses(routeBetween(one, other, places), box)) ? BEHIND_PX : 0)
  const joined = waiting.splice(0, 1)
  const rooms: Box[] = [...joined]
  const corridors: Route[] = []
  while (waiting.length > 0) {
    const [from, to] = least(cross(joined, waiting), costOf)!
    const index = rooms.findIndex((room) => isClear(room, to))
    const mate = [from, ...joined].find((place) => isClear(place, to))
    if (index >= 0) rooms[index] = around([rooms[index]!, to])
    else if (mate) rooms.push(around([mate, to]))
    else {
      rooms.push(to)
      corridors.push(clearOf(strangers, routeBetween(from, to, places), places))
    }
    joined.push(...waiting.splice(waiting.indexOf(to), 1))
  }
  return { rooms, corridors }
}

/** The outline of a band along the route. It runs on a little, into the card at either end. */
function bandOf(route: Route): string {
  const edge = (side: number): string[] =>
    range(-1, 22).map((step) => {
      const [{ x, y }, next] = [pointAlong(route, step / 20), pointAlong(route, step / 20 + 0.01)]
      const scale = (side * CORRIDOR_PX) / 2 / Math.hypot(next.x - x, next.y - y)
      return `${x + (next.y - y) * scale} ${y - (next.x - x) * scale}`
    })
  return `M${[...edge(1), ...edge(-1).reverse()].join('L')}z`
}

/** Every shape's outline is drawn before any is filled, which leaves only the outline of the whole. */
export function PartitionSide(props: { names: readonly string[]; places: readonly Place[] }): ReactNode {
  const { rooms, corridors } = sideOf(props.names, props.places)
  const shapes = [
    ...corridors.map((route, index) => <path key={index} d={bandOf(route)} />),
    ...rooms.map(({ x, y, width, height }, index) => (
      <rect
        key={index}
        x={x - width / 2 - PAD.x}
        y={y - height / 2 - PAD.y}
        width={width + 2 * PAD.x}
        height={height + 2 * PAD.y}
        rx={13}
      />
    )),
  ]
  return (
    <g className="cluster-side">
      {shapes.map((shape, index) => (
        // Two dashed outlines along one edge would fill each other's gaps, so each first wipes what is under it.
        <g key={index} className="cluster-wipe">
          {shape}
          <g className="cluster-edge">{shape}</g>
        </g>
      ))}
      {shapes.map((shape, index) => (
        <g key={index}>{shape}</g>
      ))}
    </g>
  )
}
