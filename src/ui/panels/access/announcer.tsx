import { useEffect, useEffectEvent, useState, type ReactNode } from 'react'
import { fill } from '../../../scenario/text/phrase.ts'
import type { RunView } from '../../run-view.ts'
import { mainStore } from '../../store.ts'
import { useText } from '../../text/language.ts'
import { plain } from '../../text/prose.tsx'
import { cursorUsOf } from '../transport/cursor.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

/** A cursor that is moved by hand must stand still this long before anything is said. */
const REST_MS = 400

/** How far the cursor has come: the number of beats reached, and one more at the run's end. */
function placeOf(run: RunView, t: string | undefined): number {
  const cursorUs = cursorUsOf(run, t)
  const beats = run.judgement.story.filter(({ atUs }) => atUs <= cursorUs).length
  return beats + (cursorUs >= run.trace.data.endUs ? 1 : 0)
}

/** Tells a screen reader the verdict of each new run, and each beat that the cursor reaches. */
export function Announcer({ run }: { run?: RunView }): ReactNode {
  const text = useText({ en, zh })
  const [said, setSaid] = useState({ serial: 0, words: '' })
  // An embed that the reader is not in must not talk over its host.
  const say = useEffectEvent((words: string) => {
    if (document.hasFocus()) setSaid(({ serial }) => ({ serial: serial + 1, words: plain(words) }))
  })

  useEffect(() => {
    if (!run) return
    const { judgement, narrator, trace } = run
    const { story } = judgement
    const { title, detail, stalled = '', variant } = narrator
    const verdict = `${fill(text.verdict, { variant: variant.name, title, detail })} ${stalled}`
    // A slider may ask for many runs in a row.
    const verdictTimer = setTimeout(() => say(verdict), REST_MS)
    let told = placeOf(run, mainStore.getState().t)
    let restTimer: number | undefined

    function tell(t: string | undefined, wasPlaying: boolean): void {
      const place = placeOf(run!, t)
      if (place === told) return
      const cursorUs = cursorUsOf(run!, t)
      const reached = story.filter(({ atUs }) => atUs <= cursorUs)
      const isAtEnd = cursorUs >= trace.data.endUs
      const lastUs = isAtEnd ? cursorUs : reached.at(-1)?.atUs
      const beats =
        wasPlaying && place > told ? reached.slice(told) : reached.filter(({ atUs }) => atUs === lastUs)
      told = place
      say([...beats.map(narrator.say), isAtEnd ? fill(text.end, { title }) : ''].join(' '))
    }

    const unsubscribe = mainStore.subscribe(({ t, isPlaying }, before) => {
      if (t === before.t) return
      clearTimeout(restTimer)
      if (isPlaying || before.isPlaying) tell(t, isPlaying || cursorUsOf(run, t) >= trace.data.endUs)
      else restTimer = window.setTimeout(tell, REST_MS, t, false)
    })
    return () => {
      unsubscribe()
      clearTimeout(verdictTimer)
      clearTimeout(restTimer)
    }
  }, [run, text])

  // A new node is spoken even when its words are the same as the last.
  return (
    <div className="visually-hidden" aria-live="polite" data-announcer>
      <p key={said.serial}>{said.words}</p>
    </div>
  )
}
