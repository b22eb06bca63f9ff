import './glossary.css'
import type { ReactNode } from 'react'
import type { GlossaryEntry } from '../../../course/glossary/glossary.ts'
import { GLOSSARY, lessonAddress, pathOf, type Address } from '../../address/address.ts'
import { SiteLink } from '../../parts/site-link.tsx'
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
  const link = (label: string, path: string, params: Address['params'] = {}): ReactNode =>
    path !== address.path && <SiteLink to={{ path, params }}>{label}</SiteLink>
  return (
    <p className="glossary-links">
      {lesson && link(text.lesson, lessonAddress(lesson).path)}
      {scenario && link(text.scenario, pathOf('s', scenario))}
      {link(text.title, GLOSSARY.path, { term: id })}
    </p>
  )
}
