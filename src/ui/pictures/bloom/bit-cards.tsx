import type { ReactNode } from 'react'
import { about, bitTopic } from '../../../course/topics.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { useText } from '../../text/language.ts'
import type { BitState } from './history.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'
import { describeBit } from './words.ts'

/** One of a step's bits, where the grid draws it. */
export interface BitMark extends BitState {
  readonly xPx: number
  readonly yPx: number
  /** Whether it is why the step came out as it did: for a "no", only the clear bits are. */
  readonly isCause: boolean
}

interface BitCardsProps {
  readonly marks: readonly BitMark[]
  readonly columns: number
  readonly rows: number
  readonly onPoint: (bit: number | undefined) => void
}

/** A card for each of a step's bits, with who set or cleared it. The room stays the same from step to step. */
export function BitCards({ marks, columns, rows, onPoint }: BitCardsProps): ReactNode {
  const text = useText({ en, zh })
  return (
    <ol
      className="bloom-cards"
      aria-label={text.cards}
      style={{ gridTemplate: `repeat(${rows}, 62px) / repeat(${columns}, minmax(0, 1fr))` }}
    >
      {marks.map((mark, index) => {
        const { bit, isSet, by, setters } = mark
        const others = isSet ? setters - 1 : 0
        const verb = by === undefined ? text.card.never : isSet ? text.card.set : text.card.cleared
        return (
          <li
            key={bit}
            title={describeBit(text, mark)}
            {...about(bitTopic(bit))}
            data-cause={mark.isCause || undefined}
            data-set={isSet || undefined}
            onPointerEnter={() => onPoint(bit)}
            onPointerLeave={() => onPoint(undefined)}
          >
            <span>
              <i aria-hidden>{letterOf(index)}</i> <b>{fill(text.card.bit, { bit })}</b>
            </span>
            <span>{verb}</span>
            <code>{by}</code>
            {others > 0 && <span>{fill(text.card.others, { others })}</span>}
          </li>
        )
      })}
    </ol>
  )
}

/** Marks are lettered, since numbers would read as the bits' values. */
export function letterOf(index: number): string {
  return String.fromCharCode(97 + index)
}
