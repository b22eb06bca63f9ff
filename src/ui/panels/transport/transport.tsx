import './transport.css'
import { memo, useRef, type ReactNode } from 'react'
import { fill } from '../../../scenario/text/phrase.ts'
import type { Pacing, RunView } from '../../run-view.ts'
import { usePage, usePageStore } from '../../store.ts'
import { useText } from '../../text/language.ts'
import { openKeyList } from '../access/key-list/key-list.tsx'
import { hearsKeys, PLAYBACK_KEYS, useShortcuts } from '../access/shortcuts.ts'
import { AddFaultButton } from '../faults/fault-marks.tsx'
import { cursorUsOf, makeMove, SPEEDS, targetUs, useCursorUs, type Jump } from './cursor.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { usePlayback } from './use-playback.ts'

const SCRUBBER_STEPS = 2000
const ICONS = {
  back: 'M8.5 1.5 2.5 6l6 4.5z',
  step: 'M3.5 1.5 9.5 6l-6 4.5z',
  previousBeat: 'M1.5 1.5h1.6v9H1.5zM10.5 1.5 4 6l6.5 4.5z',
  nextBeat: 'M8.9 1.5h1.6v9H8.9zM1.5 1.5 8 6l-6.5 4.5z',
  play: 'M2.5 1 11 6l-8.5 5z',
  pause: 'M2 1.5h3v9H2zM7 1.5h3v9H7z',
}
const JUMP_KEYS = { back: '←', step: '→', previousBeat: '[', nextBeat: ']' }

interface Props {
  readonly run: RunView
  readonly pacing: Pacing
}

function Icon({ name }: { name: keyof typeof ICONS }): ReactNode {
  return (
    <svg width="12" height="12" aria-hidden="true">
      <path d={ICONS[name]} fill="currentColor" />
    </svg>
  )
}

function JumpButton({ jump, run, pacing }: Props & { jump: Jump }): ReactNode {
  const label = useText({ en, zh })[jump]
  const store = usePageStore()
  const isStuck = usePage(({ t }) => targetUs(jump, run, pacing, cursorUsOf(run, t)) === undefined)
  return (
    <button
      className="button"
      data-jump={jump}
      title={`${label} ( ${JUMP_KEYS[jump]} )`}
      aria-label={label}
      aria-disabled={isStuck}
      onClick={() => makeMove(store, jump, run, pacing)}
    >
      <Icon name={jump} />
      <span className="transport-label">{label}</span>
    </button>
  )
}

function Scrubber({ run, pacing }: Props): ReactNode {
  const text = useText({ en, zh })
  const store = usePageStore()
  const cursorUs = useCursorUs(run)
  const isPlaying = usePage((state) => state.isPlaying)
  const { story } = run.judgement
  const beat = story.filter(({ atUs }) => atUs <= cursorUs).length
  // While it plays, a time that changes with every frame would drown the beats.
  const place = [
    isPlaying
      ? text.playing
      : fill(text.place, { atMs: cursorUs / 1000, endMs: run.trace.data.endUs / 1000 }),
    ...(beat > 0 ? [fill(text.beatOf, { beat, count: story.length })] : []),
  ]
  return (
    <input
      type="range"
      className="slider"
      aria-label={text.time}
      aria-valuetext={place.join(', ')}
      data-cursor-us={cursorUs}
      max={SCRUBBER_STEPS}
      value={Math.round(pacing.shareAt(cursorUs) * SCRUBBER_STEPS)}
      onChange={({ target }) => store.seek(pacing.usAt(target.valueAsNumber / SCRUBBER_STEPS))}
    />
  )
}

export const Transport = memo(function Transport({ run, pacing }: Props): ReactNode {
  const text = useText({ en, zh })
  const store = usePageStore()
  const group = useRef<HTMLDivElement>(null)
  const action = usePage(({ isPlaying }) => (isPlaying ? 'pause' : 'play'))
  const speed = usePage((state) => state.speed)
  useShortcuts(
    PLAYBACK_KEYS,
    (move, { repeat }) => {
      if (move !== 'play' || !repeat) makeMove(store, move, run, pacing)
    },
    () => hearsKeys(group.current!),
  )
  usePlayback(run, pacing)
  return (
    <div ref={group} className="transport" role="group" aria-label={text.group}>
      <div className="transport-buttons">
        <JumpButton jump="previousBeat" run={run} pacing={pacing} />
        <JumpButton jump="back" run={run} pacing={pacing} />
        <button
          className="button primary"
          title={`${text[action]} ( ${text.space} / K )`}
          onClick={() => makeMove(store, 'play', run, pacing)}
        >
          <Icon name={action} />
          {text[action]}
        </button>
        <JumpButton jump="step" run={run} pacing={pacing} />
        <JumpButton jump="nextBeat" run={run} pacing={pacing} />
      </div>
      <div className="transport-scrubber">
        <div className="transport-ticks">
          {run.judgement.story.map(({ atUs }, index) => (
            <i key={index} style={{ left: `${pacing.shareAt(atUs) * 100}%` }} />
          ))}
        </div>
        <Scrubber run={run} pacing={pacing} />
      </div>
      <select
        aria-label={text.speed}
        title={`${text.speed} ( , / . )`}
        value={speed}
        onChange={({ target }) => store.setState({ speed: Number(target.value) })}
      >
        {SPEEDS.map((option) => (
          <option key={option} value={option}>
            {option}×
          </option>
        ))}
      </select>
      <AddFaultButton />
    </div>
  )
})

export function KeyLegend(): ReactNode {
  const { space, legend } = useText({ en, zh })
  const rows = [
    [legend.play, space],
    [legend.step, JUMP_KEYS.back, JUMP_KEYS.step],
    [legend.beat, JUMP_KEYS.previousBeat, JUMP_KEYS.nextBeat],
    [legend.speed, ',', '.'],
  ]
  return (
    <p className="transport-legend">
      {rows.map(([meaning, ...keys]) => (
        <span key={meaning}>
          {keys.map((key) => (
            <kbd key={key}>{key}</kbd>
          ))}
          {meaning}
        </span>
      ))}
      <button className="link-button" aria-haspopup="dialog" onClick={openKeyList}>
        <kbd aria-hidden>?</kbd>
        {legend.all}
      </button>
    </p>
  )
}
