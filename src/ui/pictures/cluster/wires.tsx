import { range } from 'd3-array'
import type { ReactNode } from 'react'
import { about, messageTopics, type Topic } from '../../../course/topics.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { NO_EVENT, type MessageEvent } from '../../../trace/events.ts'
import { talkFormOf } from '../../../trace/talk.ts'
import type { Trace } from '../../../trace/trace.ts'
import { laneColour } from '../../theme/lane-colour.ts'
import { briefReply, messageWords, requestWords } from '../timeline/scene/message-words.ts'
import { fitted, textWidthPx } from './node.tsx'
import {
  headOf,
  overlap,
  pathOf,
  pointAlong,
  routeBetween,
  type Box,
  type Place,
  type Point,
  type Route,
} from './places.ts'
import type { en } from './text.en.ts'
import { flightsAt, linksAt, streamsAt, type Flight } from './traffic.ts'

const MOST_LABEL_PX = 170
/** Labels of the same words that lie closer than this say nothing more. */
const ECHO_PX = 150
const DASH_PX = 12
const DASH_US = 120_000

interface Props {
  readonly trace: Trace
  readonly atUs: number
  readonly lostSinceUs: number
  readonly places: readonly Place[]
  readonly widthPx: number
  readonly heightPx: number
  readonly fontPx: number
  readonly text: typeof en
  /** The nodes, which lie over the lines and under the labels. */
  readonly children: ReactNode
}

interface Label {
  readonly words: string
  readonly route: Route
  readonly share: number
  readonly kind: Flight['state'] | 'note'
  readonly colour: string
  readonly topics?: readonly Topic[]
}

function wordingsOf(message: MessageEvent, text: typeof en): string[] {
  const form = talkFormOf(message)
  // An entry of the lock service's log goes by the change that it makes.
  if (form?.startsWith('ENTRY')) return [`${message.command} ${message.key}`, message.command]
  const brief = text.talk[form ?? /^SENTINEL ([a-z]+-[a-z-]+)/.exec(message.text)?.[1] ?? '']
  if (brief) return [brief]
  const isRequest = message.cause === NO_EVENT
  const whole = (isRequest ? requestWords : briefReply)(message, text.timeline)
  const words = whole.split(' ')
  return [whole, ...[3, 2, 1].map((count) => words.slice(0, count).join(' '))]
}

function topicsOf(trace: Trace, message: MessageEvent): Topic[] {
  return messageTopics(message.cause === NO_EVENT ? message : (trace.event(message.cause) as MessageEvent))
}

/** Each goes beside its point, wherever it covers no node and no earlier label. Without such a spot it is left out. */
function placeLabels(
  labels: readonly Label[],
  { places, widthPx, heightPx, fontPx }: Props,
): (Label & Box)[] {
  const placed: (Label & Box)[] = []
  for (const label of labels) {
    const point = pointAlong(label.route, label.share)
    if (
      placed.some(
        ({ words, x, y }) => words === label.words && Math.hypot(x - point.x, y - point.y) < ECHO_PX,
      )
    )
      continue
    const [width, height] = [textWidthPx(label.words, fontPx, label.kind !== 'note') + 10, fontPx + 6]
    const [aside, above] = [width / 2 + 8, height / 2 + 7]
    const { from, to, bend } = label.route
    const beside = [aside, -aside].map((dx) => ({ x: point.x + dx, y: point.y }))
    const over = (bend.y === from.y ? [-above, above] : [above, -above]).map((dy) => ({
      x: point.x,
      y: point.y + dy,
    }))
    const middle = pointAlong(label.route, 0.5)
    const toward = Math.sign(middle.y - point.y) * above
    // Between two cards that stand close, it goes over their row.
    const row = places.find(({ y }) => y === from.y)
    const spots = [
      ...(from.y === to.y
        ? [...over, ...beside]
        : [...beside, ...beside.map(({ x, y }) => ({ x, y: y + toward }))]),
      ...[-above, above, 0].map((dy) => ({ x: middle.x, y: middle.y + dy })),
      ...(row ? [{ x: middle.x, y: from.y - row.height / 2 - above - 6 }] : []),
    ]
    const box = spots
      .map(({ x, y }) => ({ x: Math.max(width / 2, Math.min(widthPx - width / 2, x)), y, width, height }))
      .filter(({ y }) => y >= height / 2 && y <= heightPx - height / 2)
      .find((spot) => ![...places, ...placed].some((other) => overlap(spot, other)))
    if (box) placed.push({ ...label, ...box })
  }
  return placed
}

/** Replication links, steady traffic, and each message on its way. */
export function Wires(props: Props): ReactNode {
  const { trace, atUs, lostSinceUs, places, widthPx, fontPx, text, children } = props
  const placeOf = new Map(places.map((place) => [place.lane.name, place]))
  function routed<Item>(items: readonly Item[], endsOf: (item: Item) => [string, string]) {
    return items.flatMap((item) => {
      const [from, to] = endsOf(item).map((name) => placeOf.get(name))
      if (!from || !to || from === to) return []
      const colour = laneColour(trace, (to.lane.kind === 'client' ? to : from).lane.name)
      return { ...item, route: routeBetween(from, to, places), colour }
    })
  }
  const isCovered = (point: Point): boolean =>
    places.some((place) => overlap({ ...point, width: -2, height: -2 }, place))
  // One that passes behind another card would seem to start there.
  const links = routed(linksAt(trace, atUs), ({ from, to }) => [from, to]).filter(
    ({ route, state, lagMs }) =>
      state !== 'up' ||
      lagMs > 0 ||
      !range(0.05, 1, 0.05).some((share) => isCovered(pointAlong(route, share))),
  )
  const streams = routed(streamsAt(trace, atUs), ({ latest }) => [latest.lane, latest.peer])
  const flights = routed(flightsAt(trace, atUs, lostSinceUs), ({ message }) => [message.lane, message.peer])
  const isInRush = ({ lane, peer }: MessageEvent): boolean =>
    streams.some(
      ({ latest, perSecond }) =>
        perSecond > 50 && [lane, peer].every((end) => end === latest.lane || end === latest.peer),
    )
  const told = flights.filter(({ message }) => message.kind !== 'heartbeat' && !isInRush(message))
  const roomPx = Math.min(MOST_LABEL_PX, widthPx / 3.6)
  const isSampled = atUs >= (trace.data.sampledFromUs ?? Infinity)

  const labels = placeLabels(
    [
      ...told.map(({ message, state, ...flight }): Label => {
        const words = fitted(wordingsOf(message, text), roomPx, fontPx, true)
        const topics = topicsOf(trace, message)
        return { ...flight, words: fill(text.flights[state], { words }), kind: state, topics }
      }),
      ...streams.map(({ perSecond, route, colour }): Label => {
        const rate = Number(perSecond.toPrecision(2))
        const words = isSampled ? text.busy : fill(text.rate, { rate })
        return { route, colour, words, share: 0.5, kind: 'note' }
      }),
      ...links.flatMap(({ state, lagMs, route }): Label[] => {
        const words = state === 'up' ? lagMs > 0 && fill(text.lag, { lagMs }) : text.links[state]
        const colour = state === 'up' ? 'var(--warning)' : 'var(--muted)'
        const isTaken = told.some(
          (flight) => flight.state !== 'moving' && pathOf(flight.route) === pathOf(route),
        )
        return words && !isTaken ? [{ words, route, share: 0.5, kind: 'note', colour }] : []
      }),
    ],
    props,
  )

  return (
    <>
      {links.map(({ to, state, route }) => (
        <g key={to} className="cluster-link" data-state={state}>
          <path d={pathOf(route)} />
          {state === 'up' && <path className="cluster-head" d={headOf(route, 1)} />}
        </g>
      ))}
      {streams.map(({ latest, perSecond, route, colour }) => (
        <path
          key={`${latest.lane} ${latest.peer}`}
          className="cluster-stream"
          d={pathOf(route)}
          style={{ color: colour }}
          strokeWidth={Math.min(7, 1 + 1.3 * Math.log10(perSecond))}
          strokeDashoffset={-DASH_PX * ((atUs / DASH_US) % 1)}
          {...about(...topicsOf(trace, latest))}
        />
      ))}
      {told.map(({ message, route, colour, state }) => (
        <path
          key={message.id}
          className="cluster-trail"
          data-state={state}
          d={pathOf(route)}
          style={{ color: colour }}
        />
      ))}
      {children}
      {flights.map(({ message, route, share, state, colour }) => {
        const { x, y } = pointAlong(route, share)
        if (isCovered({ x, y })) return null
        return (
          <g
            key={message.id}
            className="cluster-flight"
            data-state={state}
            style={{ color: colour }}
            {...about(...topicsOf(trace, message))}
          >
            <title>{messageWords(message, text.timeline)}</title>
            {state === 'lost' ? (
              <path d={`M${x - 5} ${y - 5}l10 10m0-10l-10 10`} />
            ) : message.kind === 'heartbeat' ? (
              <circle cx={x} cy={y} r={3} />
            ) : (
              <path className="cluster-dart" d={headOf(route, share)} />
            )}
          </g>
        )
      })}
      {labels.map(({ x, y, width, height, words, kind, colour, topics = [] }, index) => (
        <g
          key={index}
          className="cluster-label"
          data-state={kind}
          style={{ color: colour }}
          {...about(...topics)}
        >
          <rect x={x - width / 2} y={y - height / 2} width={width} height={height} rx={5} />
          <text x={x} y={y + fontPx * 0.35} fontSize={fontPx}>
            {words}
          </text>
        </g>
      ))}
    </>
  )
}
