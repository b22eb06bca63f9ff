import './glossary.css'
import type { ReactNode } from 'react'
import type { GlossaryEntry } from '../../../course/glossary/glossary.ts'
import {
  formatAddress,
  GLOSSARY,
  isEmbed,
  lessonAddress,
  pathOf,
  type Address,
} from '../../address/address.ts'
import { usePage } from '../../store.ts'
import { useText } from '../../text/language.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

export function EntryName({ entry }: { entry: GlossaryEntry }): ReactNode {
  return (
    <>
      <b>{entry.name}</b>{' '}
      {entry.englishName && (
        <span className="glossary-english" lang="en">
          {entry.englishName}
        </span>
      )}
    </>
  )
}

/** Where to read more. None leads to the page that is open, and none takes an embed from its run. */
export function EntryLinks({ entry: { id, lesson, scenario } }: { entry: GlossaryEntry }): ReactNode {
  const text = useText({ en, zh })
  const address = usePage((state) => state.address)
  const { lang, theme } = address
  const link = (label: string, path: string, params: Address['params'] = {}): ReactNode =>
    path !== address.path && (
      <a href={formatAddress({ path, params, lang, theme })} target={isEmbed(address) ? '_blank' : undefined}>
        {label}
      </a>
    )
  return (
    <p className="glossary-links">
      {lesson && link(text.lesson, lessonAddress(lesson).path)}
      {scenario && link(text.scenario, pathOf('s', scenario))}
      {link(text.title, GLOSSARY.path, { term: id })}
    </p>
  )
}
