import { useContext, type ReactNode } from 'react'
import type { InputError } from '../../../scenario/input-error.ts'
import { fill } from '../../../scenario/text/phrase.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

interface RefusalProps {
  readonly error: InputError
  /** What was asked for. The reason speaks of that run, and not of the one on the page. */
  readonly of?: keyof typeof en.refused
}

export function Refusal({ error, of = 'fault' }: RefusalProps): ReactNode {
  const reason = error.messageIn(useContext(LanguageContext))
  return (
    <p className="notice" role="alert">
      {fill(useText({ en, zh }).refused[of], { reason })}
    </p>
  )
}
