import { greatest, groups, sum } from 'd3-array'
import { arc } from 'd3-shape'
import { useState, type ReactNode } from 'react'
import { about, partTopic } from '../../../course/topics.ts'
import { SLOT_COUNT } from '../../../resp/slot.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import type { ClusterState } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { faultsAt, troubleOf } from '../timeline/scene/lanes.ts'
import { useText } from '../../text/language.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

interface ClusterView {
  readonly state: ClusterState
  /** The running nodes that see it so. */
  readonly holders: readonly string[]
  readonly running: number
}

/** The cluster as `viewer` sees it, or else as most running nodes do. A node that is down sees nothing. */
export function clusterViewAt(trace: Trace, atUs: number, viewer?: string): ClusterView | undefined {
  const faults = faultsAt(trace, atUs)
  const views = trace.data.lanes.flatMap(({ name }) => {
    const state = trace.latest('cluster', name, atUs)?.detail
    return state && troubleOf(faults, name) !== 'down' && name === (viewer ?? name) ? [{ name, state }] : []
  })
  const camps = groups(views, ({ state }) =>
    JSON.stringify([state.isOk, state.owners, state.failed.toSorted()]),
  )
  const [, camp] = greatest(camps, ([, members]) => members.length) ?? []
  if (!camp) return undefined
  const states = camp.map(({ state }) => state)
  const isDoubtedByMost = (node: string): boolean =>
    2 * views.filter(({ state }) => state.suspected.includes(node) || state.failed.includes(node)).length >
    views.length
  return {
    holders: camp.map(({ name }) => name),
    running: views.length,
    // Only the two ends of a migration know of it.
    state: {
      ...states[0]!,
      suspected: [...new Set(states.flatMap(({ suspected }) => suspected))].filter(isDoubtedByMost),
      migrating: states.flatMap(({ migrating }) => migrating),
      importing: states.flatMap(({ importing }) => importing),
    },
  }
}

const RING = { innerRadius: 30, outerRadius: 48 }
/** One slot is too thin to see at its true angle. */
const LEAST_ANGLE = 0.05
const NAME = { radius: 56, width: 56, height: 12 }
const MOST_LISTED = 3
const SHADES = [26, 44, 14]

const angleOf = (slot: number): number => (2 * Math.PI * slot) / SLOT_COUNT

function listed(items: readonly string[]): string {
  return [...items.slice(0, MOST_LISTED), ...(items.length > MOST_LISTED ? ['…'] : [])].join(', ')
}

type Range = ClusterState['owners'][number]

const sizeOf = ({ slots: [first, last] }: Range): number => last - first + 1
const isSliver = (range: Range): boolean => angleOf(sizeOf(range)) < LEAST_ANGLE

/** Each owner's name beside its widest range, and then beside the others, narrowest first, while there is room. */
function namesRound(ranges: readonly Range[]): { node: string; x: number; y: number }[] {
  const rising = ranges.toSorted((one, other) => sizeOf(one) - sizeOf(other))
  const widest = new Map(rising.map((range) => [range.node, range])).values()
  const names: ReturnType<typeof namesRound> = []
  for (const range of [...widest, ...rising]) {
    const angle = angleOf(range.slots[0] + sizeOf(range) / 2)
    const [x, y] = [NAME.radius * Math.sin(angle), -NAME.radius * Math.cos(angle)]
    if (!names.some((name) => Math.abs(name.x - x) < NAME.width && Math.abs(name.y - y) < NAME.height))
      names.push({ node: range.node, x, y })
  }
  return names
}

function Slots({ state, isFramed }: { state: ClusterState; isFramed: boolean }): ReactNode {
  const text = useText({ en, zh })
  const owners = groups(state.owners, ({ node }) => node)
  const healthOf = (node: string): 'failed' | 'suspected' | undefined =>
    state.failed.includes(node) ? 'failed' : state.suspected.includes(node) ? 'suspected' : undefined
  const ownerOf = (slot: number): string =>
    state.owners.find(({ slots: [first, last] }) => first <= slot && slot <= last)?.node ?? '?'
  const moves = new Map([
    ...state.importing.map(
      ({ slot, from }) => [slot, fill(text.importing, { slot: String(slot), from })] as const,
    ),
    ...state.migrating.map(
      ({ slot, to }) =>
        [slot, fill(text.migrating, { slot: String(slot), from: ownerOf(slot), to })] as const,
    ),
  ])
  const others = [...new Set([...state.failed, ...state.suspected])].filter((node) =>
    owners.every(([owner]) => owner !== node),
  )
  const unowned = SLOT_COUNT - sum(state.owners, sizeOf)
  const slivers = state.owners
    .filter(isSliver)
    .map(({ node, slots }) => fill(text.owned, { slots: [...new Set(slots)].join('–'), node }))
  return (
    <div className="ring-body">
      <svg viewBox="-102 -66 204 132" aria-hidden="true">
        <circle className="ring-track" r={(RING.innerRadius + RING.outerRadius) / 2} />
        {state.owners
          .toSorted((one, other) => sizeOf(other) - sizeOf(one))
          .map((range) => {
            const { node, slots } = range
            const startAngle = angleOf(slots[0])
            const shape = {
              ...RING,
              startAngle,
              endAngle: startAngle + Math.max(LEAST_ANGLE, angleOf(sizeOf(range))),
            }
            const shade = isSliver(range)
              ? 100
              : SHADES[owners.findIndex(([owner]) => owner === node) % SHADES.length]
            return (
              <g key={slots[0]} data-health={healthOf(node)}>
                <path
                  d={arc()(shape)!}
                  style={{ fill: `color-mix(in srgb, currentColor ${shade}%, var(--surface))` }}
                />
              </g>
            )
          })}
        {namesRound(state.owners).map(({ node, x, y }, index) => (
          <text
            key={index}
            className="ring-name"
            x={x}
            y={y + 4}
            textAnchor={Math.abs(x) < 20 ? 'middle' : x > 0 ? 'start' : 'end'}
          >
            {node}
          </text>
        ))}
        {[...moves.keys()].slice(0, 64).map((slot) => (
          <path
            key={slot}
            className="ring-move"
            d="M0-26V-53"
            transform={`rotate(${(360 * slot) / SLOT_COUNT})`}
          />
        ))}
        <text className="ring-state" data-health={state.isOk ? undefined : 'failed'} y={4}>
          {state.isOk ? text.clusterOk : text.clusterDown}
        </text>
      </svg>
      <ul>
        {(isFramed ? [] : owners).map(([node, ranges]) => {
          const health = healthOf(node)
          return (
            <li key={node}>
              <b>{node}</b> {listed(ranges.map(({ slots }) => [...new Set(slots)].join('–')))}{' '}
              {health && <em data-health={health}>{text.health[health]}</em>}
            </li>
          )
        })}
        {(isFramed ? [] : others).map((node) => (
          <li key={node}>
            <b>{node}</b> <em data-health={healthOf(node)}>{text.health[healthOf(node)!]}</em>
          </li>
        ))}
        {isFramed && slivers.length > 0 && <li>{listed(slivers)}</li>}
        {unowned > 0 && <li>{fill(text.unowned, { count: unowned })}</li>}
        {moves.size > 0 && <li className="ring-move">{listed([...moves.values()])}</li>}
      </ul>
    </div>
  )
}

interface Props {
  readonly trace: Trace
  readonly cursorUs: number
  readonly isFramed: boolean
}

/** Who owns which slots. Nodes can disagree, so it is always somebody's view. */
export function SlotRing({ trace, cursorUs, isFramed }: Props): ReactNode {
  const text = useText({ en, zh })
  const [chosen, setChosen] = useState('')
  const nodes = trace.data.lanes.filter(({ kind }) => kind === 'redis').map(({ name }) => name)
  const viewer = nodes.find((name) => name === chosen)
  const common = clusterViewAt(trace, cursorUs)
  const view = viewer ? clusterViewAt(trace, cursorUs, viewer) : common
  const counts = { count: common?.holders.length ?? 0, total: common?.running ?? 0 }
  const isMajority = 2 * counts.count > counts.total
  const crowd = isMajority || !common ? text.mostNodes : fill(text.someNodes, counts)
  return (
    <div className="ring" data-framed={isFramed || undefined} {...about(partTopic('slots'))}>
      {isFramed ? (
        `${text.seenBy} ${crowd}`
      ) : (
        <label>
          {text.seenBy}{' '}
          <select value={viewer ?? ''} onChange={({ target }) => setChosen(target.value)}>
            <option value="">{crowd}</option>
            {nodes.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>{' '}
          {isMajority && !viewer && <span>{fill(text.agreeing, counts)}</span>}
        </label>
      )}
      {view ? <Slots state={view.state} isFramed={isFramed} /> : <p>{text.noView}</p>}
    </div>
  )
}
