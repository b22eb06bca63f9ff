import { useEffect, useLayoutEffect, useMemo, useState, type ReactNode } from 'react'
import { pathOf } from '../../address/address.ts'
import { usePlayback } from '../../panels/transport/use-playback.ts'
import { holdAt } from '../../pictures/timeline/scene/lanes.ts'
import type { Framing, RunView } from '../../run-view.ts'
import { createPageStore, PageStoreContext, usePage, usePageStore } from '../../store.ts'
import { useText } from '../../text/language.ts'
import { NO_TERMS, Prose } from '../../text/prose.tsx'
import { prefersReducedMotion } from '../../theme/theme.ts'
import { useFigureRun, type FigureRun } from '../learn/figure/use-figure-run.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const CLIENTS = ['A', 'B']
const LANES = [...CLIENTS, 'redis1', 'redis2']
/** Each beat gets as long as its sentence takes to read, however much or little happens in it. */
const BEAT_MS = 2400

/** The run's story, as far as the beat at which both clients hold the lock. */
function beatsOf({ judgement: { story }, trace }: RunView): RunView['judgement']['story'] {
  const last = story.findIndex(({ atUs }) => CLIENTS.every((client) => holdAt(trace, client, atUs)))
  return last < 0 ? story : story.slice(0, last + 1)
}

function Player({ run, kit }: Pick<FigureRun, 'run' | 'kit'>): ReactNode {
  const text = useText({ en, zh }).figure
  const store = usePageStore()
  const beats = useMemo(() => beatsOf(run), [run])
  const toUs = beats.at(-1)!.atUs
  const framing = useMemo(
    (): Framing => ({ lanes: LANES, parts: ['keys'], fromUs: 0, toUs, hidesFuture: true }),
    [toUs],
  )
  const pacing = useMemo(() => kit.pacingOf(run, framing), [kit, run, framing])
  const cursorUs = usePage(({ t }) => Math.round(Number(t ?? 0) * 1000))
  const isPlaying = usePage((state) => state.isPlaying)
  const isOver = cursorUs >= toUs
  const index = beats.findLastIndex(({ atUs }, place) => place === 0 || atUs <= cursorUs)
  const share = pacing.shareAt(beats[index + 1]?.atUs ?? toUs) - pacing.shareAt(index && beats[index]!.atUs)
  const speed = (share * pacing.playMs) / BEAT_MS || 1

  useLayoutEffect(
    () => (prefersReducedMotion() ? store.seek(toUs) : store.moveCursor(0, true)),
    [store, toUs],
  )
  useEffect(() => store.setState({ speed }), [store, speed])
  usePlayback(run, pacing, toUs)

  return (
    <>
      <kit.Picture run={run} cursorUs={cursorUs} framing={framing} onSeek={store.seek} />
      <p className="intro-beat">
        <span>
          <Prose marks={NO_TERMS}>{run.narrator.say(beats[index]!)}</Prose>
        </span>
      </p>
      <button className="button" onClick={() => store.moveCursor(isOver ? 0 : cursorUs, !isPlaying)}>
        {isPlaying ? text.pause : isOver ? text.replay : text.play}
      </button>
    </>
  )
}

function Run({ scenarioId }: { scenarioId: string }): ReactNode {
  const shown = useFigureRun({ job: { source: { scenarioId } }, picture: 'cluster' })
  return shown && <Player run={shown.run} kit={shown.kit} />
}

/** A run that plays by itself once, and rests where the lock has two holders. */
export function LostLock({ scenarioId }: { scenarioId: string }): ReactNode {
  const [store] = useState(() => createPageStore({ path: pathOf('s', scenarioId), params: {} }))
  return (
    <PageStoreContext value={store}>
      <Run scenarioId={scenarioId} />
    </PageStoreContext>
  )
}
