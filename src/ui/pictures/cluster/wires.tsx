import { range } from 'd3-array'
import type { ReactNode } from 'react'
import { about } from '../../../course/topics.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { NO_EVENT, type MessageEvent } from '../../../trace/events.ts'
import { talkFormOf } from '../../../trace/talk.ts'
import type { Trace } from '../../../trace/trace.ts'
import { laneColour } from '../../theme/lane-colour.ts'
import { requestOf, topicsOfMessage } from '../timeline/scene/exchanges.ts'
import { briefReply, messageWords, requestWords } from '../timeline/scene/message-words.ts'
import { placeLabels, type Label } from './labels.ts'
import { fitted } from './node.tsx'
import {
  crosses,
  headOf,
  overlap,
  pathOf,
  pointAlong,
  routeBetween,
  type Box,
  type Place,
  type Point,
} from './places.ts'
import type { en } from './text.en.ts'
import { flightsAt, linksAt, streamsAt, type Flight } from './traffic.ts'

const MOST_LABEL_PX = 170
const MARK_PX = 14
const DASH_PX = 12
const DASH_US = 120_000

interface Props {
  readonly trace: Trace
  readonly atUs: number
  readonly lostSinceUs: number
  readonly places: readonly Place[]
  /** Where the cards' tags are. */
  readonly tags: readonly Box[]
  readonly widthPx: number
  readonly heightPx: number
  readonly fontPx: number
  readonly text: typeof en
  /** The nodes, which lie over the lines and under the labels. */
  readonly children: ReactNode
}

function wordingsOf(trace: Trace, message: MessageEvent, text: typeof en): string[] {
  const form = talkFormOf(message)
  // An entry of the lock service's log goes by the change that it makes.
  if (form?.startsWith('ENTRY')) return [`${message.command} ${message.key}`, message.command]
  const brief = text.talk[form ?? /^SENTINEL ([a-z]+-[a-z-]+)/.exec(message.text)?.[1] ?? '']
  if (brief) return [brief]
  const isRequest = message.cause === NO_EVENT
  const asked = requestOf(trace, message).text
  const address = /get-master-addr-by-name/i.test(asked) && /^1\) "(.+)"\s+2\) "(\d+)"$/.exec(message.text)
  if (address) return [`${address[1]}:${address[2]}`, address[1]!]
  // A Sentinel's order travels in a transaction, and the first reply is the order's own.
  if (asked.startsWith('SLAVEOF') && message.text.startsWith('1) OK')) return ['OK']
  const whole = (isRequest ? requestWords : briefReply)(message, text.timeline)
  const words = whole.split(' ')
  return [whole, ...[3, 2, 1].map((count) => words.slice(0, count).join(' '))]
}

/** "Lost" is kept for a copy of a write. Of a request that fails, its sender knows only that nothing came back. */
export function fateOf({ message, state }: Pick<Flight, 'message' | 'state'>): keyof (typeof en)['flights'] {
  if (state !== 'lost') return state
  if (message.cause !== NO_EVENT || message.reply === 'push') return 'undelivered'
  return message.kind === 'replication' ? 'lost' : 'unanswered'
}

/** Replication links, steady traffic, and each message on its way. */
export function Wires(props: Props): ReactNode {
  const { trace, atUs, lostSinceUs, places, tags, widthPx, fontPx, text, children } = props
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
      state !== 'up' || lagMs > 0 || !places.some((place) => crosses(route, place)),
  )
  const streams = routed(streamsAt(trace, atUs), ({ latest }) => [latest.lane, latest.peer])
  const flights = routed(flightsAt(trace, atUs, lostSinceUs), ({ message }) => [
    message.lane,
    message.peer,
  ]).map((flight) => {
    // One that has stopped behind a card steps back into sight.
    const shares = flight.state === 'moving' ? [] : range(flight.share, 0, -0.1)
    return {
      ...flight,
      share: shares.find((share) => !isCovered(pointAlong(flight.route, share))) ?? flight.share,
    }
  })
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
      ...told.map((flight): Label => {
        const { message, state } = flight
        const all = wordingsOf(trace, message, text)
        const wordings = [all, all.slice(-1)].map((some) =>
          fill(text.flights[fateOf(flight)], { words: fitted(some, roomPx, fontPx, true) }),
        )
        return { ...flight, wordings, kind: state, topics: topicsOfMessage(trace, message) }
      }),
      ...streams.map(({ perSecond, route, colour }): Label => {
        const rate = Number(perSecond.toPrecision(2))
        const wordings = isSampled ? [text.busy] : text.rate.map((words) => fill(words, { rate }))
        return { route, colour, wordings, share: 0.5, kind: 'note' }
      }),
      ...links.flatMap(({ state, lagMs, route }): Label[] => {
        const words = state === 'up' ? lagMs > 0 && fill(text.lag, { lagMs }) : text.links[state]
        const colour = state === 'up' ? 'var(--warning)' : 'var(--muted)'
        const isTaken = told.some(
          (flight) => flight.state !== 'moving' && pathOf(flight.route) === pathOf(route),
        )
        return words && !isTaken ? [{ wordings: [words], route, share: 0.5, kind: 'note', colour }] : []
      }),
    ],
    {
      ...props,
      obstacles: [
        ...places,
        ...tags,
        ...told.map(({ route, share }) => ({ ...pointAlong(route, share), width: MARK_PX, height: MARK_PX })),
      ],
      lines: [...told, ...streams, ...links].map(({ route }) => route),
    },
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
          {...about(...topicsOfMessage(trace, latest))}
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
      {labels.map(
        ({ x, y, width, pointsAt, colour }, index) =>
          pointsAt && (
            <path
              key={index}
              className="cluster-pointer"
              d={`M${Math.max(x - width / 2, Math.min(x + width / 2, pointsAt.x))} ${y}L${pointsAt.x} ${pointsAt.y}`}
              style={{ color: colour }}
            />
          ),
      )}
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
            {...about(...topicsOfMessage(trace, message))}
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
