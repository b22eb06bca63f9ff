import { memo, useContext, useMemo, type ReactNode } from 'react'
import { termsIn } from '../../../course/glossary/find-terms.ts'
import { formatMs } from '../../../scenario/text/phrase.ts'
import type { RunView } from '../../run-view.ts'
import { seek } from '../../store.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { Prose } from '../../text/prose.tsx'
import { useBeatUs } from '../../panels/transport/cursor.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

export const Story = memo(function Story({ run }: { run: RunView }): ReactNode {
  const text = useText({ en, zh })
  const beatUs = useBeatUs(run)
  const language = useContext(LanguageContext)
  const terms = useMemo(
    () => run.judgement.story.map((beat) => termsIn(run.narrator.say(beat), language)),
    [run, language],
  )
  return (
    <ol className="story" aria-label={text.story}>
      {run.judgement.story.map((beat, index) => (
        <li key={index}>
          <button aria-current={beat.atUs === beatUs ? 'step' : undefined} onClick={() => seek(beat.atUs)}>
            <time>{formatMs(beat.atUs / 1000)}</time>
            <span>
              <Prose marks={(id) => terms.findIndex((ids) => ids.includes(id)) === index}>
                {run.narrator.say(beat)}
              </Prose>
            </span>
          </button>
        </li>
      ))}
    </ol>
  )
})

/** The current beat alone, for layouts in which the story does not stand beside the picture. */
export function Caption({ run }: { run: RunView }): ReactNode {
  const text = useText({ en, zh })
  const beatUs = useBeatUs(run)
  const beats = run.judgement.story.filter(({ atUs }) => atUs === beatUs)
  return (
    <p className="caption">
      <Prose>{beats.map(run.narrator.say).join(' ') || text.beforeStory}</Prose>
    </p>
  )
}
