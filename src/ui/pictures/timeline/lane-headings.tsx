import type { ReactNode } from 'react'
import { about } from '../../../course/topics.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import type { Lane } from '../../../trace/events.ts'
import type { Trace } from '../../../trace/trace.ts'
import { laneColour } from '../../theme/lane-colour.ts'
import { conditionAt, faultsAt, holdAt, laneName, troubleOf } from './scene/lanes.ts'
import type { Sheet } from './layers/sheet.ts'

type Text = Sheet['text']

function usualStateOf(trace: Trace, { name, kind }: Lane, atUs: number): keyof Text['states'] | undefined {
  if (kind === 'client') return holdAt(trace, name, atUs)
  if (kind === 'redis') return conditionAt(trace, name, atUs) ?? trace.latest('node', name, atUs)?.detail.role
  if (kind === 'member') return trace.latest('member', name, atUs)?.detail.role
  if (kind === 'database') return 'modelled'
  const state = trace.latest('sentinel', name, atUs)?.detail
  return state?.isLeader ? 'leader' : state?.health
}

/** Of lanes that share a row, the state that matters most and how many are in it. */
function stateOf(
  { scene: { trace }, text, overlay, figure }: Sheet,
  lanes: readonly Lane[],
  atUs: number,
): string {
  const faults = faultsAt(trace, atUs)
  const { name, kind } = lanes[0]!
  if (overlay && kind === 'client' && !troubleOf(faults, name)) return overlay.stateOf(name, atUs)
  const states = lanes.map((lane) => troubleOf(faults, lane.name) ?? usualStateOf(trace, lane, atUs))
  // A lesson may not have spoken of replicas yet, and a lone server is master of none.
  if (figure && states[0] === 'master' && trace.data.lanes.filter((lane) => lane.kind === kind).length === 1)
    return ''
  if (lanes.length === 1) return states[0] ? text.states[states[0]] : ''
  const state =
    (['leader', 'odown', 'sdown', 'down', 'paused', 'cutOff'] as const).find((each) =>
      states.includes(each),
    ) ?? 'ok'
  const count = states.filter((each) => each === state).length
  // A real run does not show what a Sentinel thinks.
  if (count === 0) return ''
  return fill(text.someOf, { count, total: lanes.length, state: text.states[state] })
}

interface Props {
  readonly sheet: Sheet
  readonly cursorUs: number
  readonly onToggleSentinels?: () => void
}

export function LaneHeadings({ sheet, cursorUs, onToggleSentinels }: Props): ReactNode {
  const { run, rows, text } = sheet
  const { trace } = run
  const firstSentinel = trace.data.lanes.find(({ kind }) => kind === 'sentinel')
  return (
    <ul className="timeline-headings">
      {rows.list.map(({ lanes, y, topics = [] }) => {
        const lane = lanes[0]!
        const isGroup = lanes.length > 1
        const name = isGroup ? text.sentinels : laneName(lane, text.names, run.narrator)
        return (
          <li key={lane.name} style={{ top: y }} {...about(...topics)}>
            {onToggleSentinels && lane === firstSentinel ? (
              <button
                type="button"
                aria-expanded={!isGroup}
                title={text.toggleSentinels}
                onClick={onToggleSentinels}
              >
                {name}
              </button>
            ) : (
              <b style={lane.kind === 'client' ? { color: laneColour(trace, lane.name) } : undefined}>
                {name}
              </b>
            )}
            <span>{stateOf(sheet, lanes, cursorUs)}</span>
            {lane.kind === 'member' && <span>{text.abstract}</span>}
          </li>
        )
      })}
    </ul>
  )
}
