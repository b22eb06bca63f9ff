import type { Lane } from '../../../trace/events.ts'

export const WIDTH = 380

/** A box, by its middle. */
export interface CardPlace {
  readonly lane: Lane
  readonly x: number
  readonly y: number
  readonly width: number
  readonly height: number
}

interface Position {
  readonly x: number
  readonly y: number
}

/** A quadratic curve from the edge of one box to the edge of another. */
export interface LinkPath {
  readonly from: Position
  readonly bend: Position
  readonly to: Position
}

const MOST_IN_A_ROW = 5
/** A Sentinel's or a cluster node's lines need a box of the full width. */
const MOST_WIDE_IN_A_ROW = 3
const MOST_BOX_WIDTH = 108
const ROW_GAP = 30
const LEAST_GAP = 7

/** Rows of much the same length, so that the last is not left with one. */
function inRows(lanes: readonly Lane[], mostInARow: number): Lane[][] {
  const count = Math.ceil(lanes.length / mostInARow)
  const startOf = (row: number): number => Math.ceil((row * lanes.length) / count)
  return Array.from({ length: count }, (_, row) => lanes.slice(startOf(row), startOf(row + 1)))
}

/** A cluster's first masters come first, and each stands over its replica. */
function shardRows(nodes: readonly Lane[], shards: number): Lane[][] {
  const replicaRows = inRows(nodes.slice(shards), MOST_WIDE_IN_A_ROW)
  const masterRows = inRows(nodes.slice(0, shards), MOST_WIDE_IN_A_ROW)
  return masterRows.flatMap((row, index) => [row, ...replicaRows.slice(index, index + 1)])
}

/** Clients and the database on top, servers under them, and Sentinels at the foot. Nothing moves with the cursor. */
export function placeLanes(
  lanes: readonly Lane[],
  hasThirdLine: boolean,
  shards?: number,
): { places: CardPlace[]; height: number } {
  const ofKind = (...kinds: Lane['kind'][]): Lane[] => lanes.filter(({ kind }) => kinds.includes(kind))
  const clients = ofKind('client')
  const servers = ofKind('redis', 'member')
  const serverRows = shards ? shardRows(servers, shards) : inRows(servers, MOST_IN_A_ROW)
  const tiers = [
    // Amid the clients, the database is next to as many of them as it can be.
    {
      rows: inRows(clients.toSpliced(Math.ceil(clients.length / 2), 0, ...ofKind('database')), MOST_IN_A_ROW),
      height: 36,
      gap: 26,
    },
    { rows: serverRows, height: hasThirdLine ? 50 : 38, gap: 44 },
    { rows: inRows(ofKind('sentinel'), MOST_WIDE_IN_A_ROW), height: 50, gap: 26 },
  ]
  const places: CardPlace[] = []
  let top = 2
  let bottom = top
  for (const { rows, height, gap } of tiers) {
    for (const row of rows) {
      const pitch = WIDTH / row.length
      const width = Math.min(MOST_BOX_WIDTH, pitch - LEAST_GAP)
      places.push(
        ...row.map((lane, index) => ({ lane, x: pitch * (index + 0.5), y: top + height / 2, width, height })),
      )
      bottom = top + height
      top = bottom + (row === rows.at(-1) ? gap + (ofKind('sentinel').length > 0 ? 0 : 18) : ROW_GAP)
    }
  }
  const hasLinksBelow = ofKind('sentinel').length > 0 || (hasThirdLine && serverRows.length === 1)
  return { places, height: bottom + (hasLinksBelow ? 36 : 4) }
}

export function routeBetween(one: CardPlace, other: CardPlace): LinkPath {
  const side = Math.sign(other.x - one.x)
  const straight = (from: Position, to: Position): LinkPath => ({
    from,
    to,
    bend: { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 },
  })
  if (one.y !== other.y) {
    const down = Math.sign(other.y - one.y)
    return straight(
      { x: one.x, y: one.y + (down * one.height) / 2 },
      { x: other.x, y: other.y - (down * other.height) / 2 },
    )
  }
  const areNeighbours = Math.abs(other.x - one.x) < 2 * one.width
  if (areNeighbours && one.lane.kind !== 'redis' && one.lane.kind !== 'member')
    return straight(
      { x: one.x + (side * one.width) / 2, y: one.y },
      { x: other.x - (side * other.width) / 2, y: one.y },
    )
  // Links within a row hang under it, the longer ones deeper and further out, so that they nest.
  const y = one.y + one.height / 2
  const inset = side * one.width * (areNeighbours ? 0.25 : -0.15)
  return {
    from: { x: one.x + inset, y },
    bend: { x: (one.x + other.x) / 2, y: y + (areNeighbours ? 28 : 64) },
    to: { x: other.x - side * other.width * 0.28, y },
  }
}

export function pointAlong({ from, bend, to }: LinkPath, share: number): Position {
  const blend = (axis: keyof Position): number =>
    (1 - share) ** 2 * from[axis] + 2 * share * (1 - share) * bend[axis] + share ** 2 * to[axis]
  return { x: blend('x'), y: blend('y') }
}

export function pathOf({ from, bend, to }: LinkPath): string {
  return `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}`
}
