import type { ReactNode } from 'react'
import { fill } from '../../../scenario/text/phrase.ts'
import { useText } from '../../text/language.ts'
import type { FilterHistory, FilterStep, Mistake } from './history.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

// There may be 100,000. The list holds the first, the last, and this many to each side of the cursor.
const NEIGHBOURS = 20

interface PickerProps {
  readonly history: FilterHistory
  readonly kind: Mistake
  /** The step at the cursor. */
  readonly index: number
  /** The last step that may be offered. */
  readonly lastIndex: number
  readonly focus: FilterStep | undefined
  readonly onSeek: (cursorUs: number) => void
}

/** Chooses one of the wrong answers of a kind, by moving the cursor to it. */
export function Picker({ history, kind, index, lastIndex, focus, onSeek }: PickerProps): ReactNode {
  const text = useText({ en, zh })
  const words = text.mistakes[kind]
  const steps = history.steps[kind]
  const total = history.count(kind, lastIndex)
  const passed = history.count(kind, index)
  const isChosen = focus?.mistake === kind
  const previous = passed - (isChosen ? 2 : 1)
  const near = Array.from({ length: 2 * NEIGHBOURS }, (_, offset) => passed - NEIGHBOURS + offset)
  const listed = [...new Set([0, ...near, total - 1])].filter((nth) => nth >= 0 && nth < total)
  const pick = (nth: number): void => {
    if (nth >= 0 && nth < total) onSeek(history.timesUs[steps[nth]!]!)
  }
  return (
    <div className="bloom-picker" role="group" aria-label={words.name}>
      <button
        type="button"
        aria-label={words.previous}
        aria-disabled={previous < 0}
        onClick={() => pick(previous)}
      >
        ‹
      </button>
      <select
        aria-label={words.name}
        value={isChosen ? passed - 1 : ''}
        onChange={(event) => pick(Number(event.target.value))}
      >
        {!isChosen && (
          <option value="" disabled>
            {fill(words.all, { total })}
          </option>
        )}
        {listed.map((nth) => (
          <option key={nth} value={nth}>
            {fill(words.one, { nth: nth + 1, total, item: history.step(steps[nth]!).item })}
          </option>
        ))}
      </select>
      <button
        type="button"
        aria-label={words.next}
        aria-disabled={passed === total}
        onClick={() => pick(passed)}
      >
        ›
      </button>
    </div>
  )
}
