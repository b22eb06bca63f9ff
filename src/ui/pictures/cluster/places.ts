import { max, range } from 'd3-array'
import type { Lane } from '../../../trace/events.ts'

export interface Point {
  readonly x: number
  readonly y: number
}

/** A rectangle, by its middle. */
export interface Box extends Point {
  readonly width: number
  readonly height: number
}

export interface Place extends Box {
  readonly lane: Lane
}

/** A quadratic curve from the edge of one box to the edge of another. */
export interface Route {
  readonly from: Point
  readonly bend: Point
  readonly to: Point
}

export interface Room {
  readonly widthPx: number
  /** Between two tiers, where messages travel. */
  readonly gapPx: number
  /** A picture that is shorter widens its gaps towards this, to twice their size at most. */
  readonly leastHeightPx?: number
  readonly heightOf: (lane: Lane) => number
  /** The server that this one copies at the start, if any. Those that copy none come first. */
  readonly masterOf: (lane: Lane) => string | undefined
}

/** Leaves room for the outline of a partition, and above for a card's tag. */
const MARGIN = { x: 7, y: 12 }
const CARD_WIDTH = { least: 96, most: 188, ofClient: 62 }
const LEAST_GAP = 12
/** Neighbours that are closer than this have no room between them for a message. */
const LEAST_ROUTE = 76
/** Two that are alone in their row give up some of that, before their words are cut short. */
const PAIR = { leastRoute: 48, wantedWidth: 150 }
const ARC_DEPTH = { near: 44, far: 76 }

/** Rows of much the same length, so that the last is not left with one. */
function inRows(lanes: readonly Lane[], mostInARow: number): Lane[][] {
  const count = Math.ceil(lanes.length / mostInARow)
  const startOf = (row: number): number => Math.ceil((row * lanes.length) / count)
  return Array.from({ length: count }, (_, row) => lanes.slice(startOf(row), startOf(row + 1)))
}

function amid(lanes: readonly Lane[], middle: readonly Lane[]): Lane[] {
  return lanes.toSpliced(Math.ceil(lanes.length / 2), 0, ...middle)
}

/** A lone master stands amid its replicas, or over them if they are many. A shard's stands over its replica. */
function serverRows(servers: readonly Lane[], masters: number, mostInARow: number): Lane[][] {
  const [heads, replicas] = [servers.slice(0, masters), servers.slice(masters)]
  if (masters === 1 && servers.length <= Math.min(3, mostInARow))
    return [replicas.length === 2 ? amid(replicas, heads) : [...servers]]
  const [headRows, replicaRows] = [inRows(heads, mostInARow), inRows(replicas, mostInARow)]
  return replicas.length === masters
    ? headRows.flatMap((row, index) => [row, replicaRows[index]!])
    : [...headRows, ...replicaRows]
}

/** Clients and the database on top, servers under them, and Sentinels at the foot. Nothing moves with the cursor. */
export function placeLanes(lanes: readonly Lane[], room: Room): { places: Place[]; heightPx: number } {
  const ofKind = (...kinds: Lane['kind'][]): Lane[] => lanes.filter(({ kind }) => kinds.includes(kind))
  const innerPx = room.widthPx - 2 * MARGIN.x
  const fitting = (widthPx: number): number =>
    Math.max(1, Math.floor((innerPx + LEAST_GAP) / (widthPx + LEAST_GAP)))
  const mostInARow = Math.min(fitting(CARD_WIDTH.least), Math.max(3, fitting(130)))
  const servers = ofKind('redis', 'member')
  const pairPx = Math.max(
    (innerPx - LEAST_ROUTE) / 2,
    Math.min(PAIR.wantedWidth, (innerPx - PAIR.leastRoute) / 2),
  )
  const tiers = [
    inRows(amid(ofKind('client'), ofKind('database')), fitting(CARD_WIDTH.ofClient + 14)),
    serverRows(servers, servers.filter((lane) => !room.masterOf(lane)).length, mostInARow),
    inRows(ofKind('sentinel'), mostInARow),
  ]
  const places: Place[] = []
  let top = MARGIN.y
  let bottom = top
  for (const rows of tiers) {
    const longest = max(rows, ({ length }) => length) ?? 1
    const roomyPx = longest === 2 ? pairPx : Infinity
    const width = Math.min(CARD_WIDTH.most, roomyPx, (innerPx + LEAST_GAP) / longest - LEAST_GAP)
    const pitch = Math.min((innerPx - width) / Math.max(1, longest - 1), width + 190)
    for (const row of rows) {
      const height = max(row, room.heightOf)!
      const above = places.filter(({ y }) => y === places.at(-1)!.y)
      const masters = row.map((lane) => above.find((place) => place.lane.name === room.masterOf(lane)))
      const haveOneEach = masters.every(Boolean) && new Set(masters).size === row.length
      const xOf = (index: number): number =>
        haveOneEach ? masters[index]!.x : room.widthPx / 2 + pitch * (index - (row.length - 1) / 2)
      places.push(...row.map((lane, index) => ({ lane, x: xOf(index), y: top + height / 2, width, height })))
      bottom = top + height
      top = bottom + (row === rows.at(-1) ? room.gapPx : room.gapPx * (rows.length > 2 ? 0.45 : 0.7))
    }
  }
  const last = places.filter(({ y }) => y === places.at(-1)!.y)
  const hangsBelow = last.length > 2 || (last.length === 2 && !haveRoomBetween(last[0]!, last[1]!, places))
  const heightPx = Math.ceil(bottom + (hangsBelow ? ARC_DEPTH.far / 2 + 12 : MARGIN.y))
  const gaps = new Set(places.map(({ y }) => y)).size - 1
  const sparePx = Math.min(room.gapPx, ((room.leastHeightPx ?? 0) - heightPx) / Math.max(1, gaps))
  return sparePx > 0
    ? placeLanes(lanes, { ...room, gapPx: room.gapPx + sparePx, leastHeightPx: 0 })
    : { places, heightPx }
}

function haveRoomBetween(one: Box, other: Box, places: readonly Box[]): boolean {
  const isPair = places.filter(({ y }) => y === one.y).length === 2
  return Math.abs(other.x - one.x) - one.width >= (isPair ? PAIR.leastRoute : LEAST_ROUTE) - 1
}

export function overlap(one: Box, other: Box): boolean {
  return (
    Math.abs(one.x - other.x) < (one.width + other.width) / 2 &&
    Math.abs(one.y - other.y) < (one.height + other.height) / 2
  )
}

export function routeBetween(one: Place, other: Place, places: readonly Place[]): Route {
  const side = Math.sign(other.x - one.x)
  const straight = (from: Point, to: Point): Route => ({
    from,
    to,
    bend: { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 },
  })
  if (one.y !== other.y) {
    const down = Math.sign(other.y - one.y)
    const lean = Math.min(Math.abs(other.x - one.x) / 8, one.width / 3, other.width / 3) * side
    return straight(
      { x: one.x + lean, y: one.y + (down * one.height) / 2 },
      { x: other.x - lean, y: other.y - (down * other.height) / 2 },
    )
  }
  const areNeighbours = !places.some(({ x, y }) => y === one.y && (x - one.x) * (x - other.x) < 0)
  if (areNeighbours && haveRoomBetween(one, other, places))
    return straight(
      { x: one.x + (side * one.width) / 2, y: one.y },
      { x: other.x - (side * other.width) / 2, y: one.y },
    )
  // These hang under their row, the longer ones deeper and further out, so that they nest.
  const y = one.y + one.height / 2
  const inset = side * one.width * (areNeighbours ? 0.15 : -0.1)
  return {
    from: { x: one.x + inset, y },
    bend: { x: (one.x + other.x) / 2, y: y + ARC_DEPTH[areNeighbours ? 'near' : 'far'] },
    to: { x: other.x - inset, y },
  }
}

export function pointAlong({ from, bend, to }: Route, share: number): Point {
  const blend = (axis: keyof Point): number =>
    (1 - share) ** 2 * from[axis] + 2 * share * (1 - share) * bend[axis] + share ** 2 * to[axis]
  return { x: blend('x'), y: blend('y') }
}

/** Whether some of the route, short of its ends, lies within the box. */
export function crosses(route: Route, box: Box): boolean {
  return range(0.04, 0.97, 0.04).some((share) =>
    overlap({ ...pointAlong(route, share), width: -2, height: -2 }, box),
  )
}

export function pathOf({ from, bend, to }: Route): string {
  return `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}`
}

/** An arrowhead with its tip at this share of the way. */
export function headOf(route: Route, share: number): string {
  const [tip, behind] = [pointAlong(route, share), pointAlong(route, share - 0.01)]
  const angle = Math.atan2(tip.y - behind.y, tip.x - behind.x)
  const barb = (turn: number): string =>
    `L${tip.x - 9 * Math.cos(angle + turn)} ${tip.y - 9 * Math.sin(angle + turn)}`
  return `M${tip.x} ${tip.y}${barb(0.45)}${barb(-0.45)}z`
}
