import { useContext, useMemo, useState, type ReactNode } from 'react'
import { fill } from '../../../scenario/text/phrase.ts'
import { pathOf, PLAYGROUND, type Address } from '../../address/address.ts'
import { urlOf } from '../../address/location.ts'
import { EmbedButton } from '../embed/dialog/embed-button.tsx'
import { shownMoment } from '../../panels/export/moment.ts'
import { CopyButton } from '../frame/copy-button.tsx'
import { useLoaded } from '../../parts/use-loaded.ts'
import { currentAddress } from '../../store.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { tabDrafts, type Draft } from './keeping/drafts.ts'
import { namesOf } from './keeping/names.ts'
import { packScript } from '../../../source/links.ts'
import { carrying, programStartersIn, type Starter } from './keeping/carried.ts'
import { KINDS, type Kind } from './keeping/kinds.ts'
import { openingOf, type Desk, type Opened } from './keeping/use-desk.ts'
import { tooLargeIn } from './notices.tsx'
import { STARTER_IDS, starterIn } from './starters/starters.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

const BLANK: Record<Kind, string> = {
  script: '',
  program: `import assert from 'node:assert/strict'
import { defineScenario, single } from 'faultline'
import Redis from 'ioredis'

export default defineScenario({
  topology: single(),
  clients: {
    async A({ servers }) {
      const redis = new Redis(servers.master).on('error', () => {})
      assert.equal(await redis.ping(), 'PONG')
    },
  },
})
`,
}

export function KindSwitch({ desk, kind }: { desk: Desk; kind: Kind }): ReactNode {
  const text = useText({ en, zh })
  return (
    <div className="picture-views" role="group" aria-label={text.kind}>
      {KINDS.map((each) => (
        <button key={each} aria-pressed={each === kind} onClick={() => each !== kind && desk.switchTo(each)}>
          {text.kinds[each].label}
        </button>
      ))}
    </div>
  )
}

/** The kind that is open comes first. */
function OpenMenu({ open, kind }: Pick<Desk, 'open'> & { kind: Kind }): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  const [own, setOwn] = useState(() => tabDrafts().list())
  const programs = useLoaded(programStartersIn, language) ?? []
  const names = useMemo(() => namesOf(own, language), [own, language])
  const kinds = [kind, ...KINDS.filter((each) => each !== kind)]
  const blanks = kinds.map((each) => ({
    id: each === 'script' ? 'blank' : 'program:blank',
    kind: each,
    title: text.kinds[each].blank,
    text: BLANK[each],
  }))
  const starters: Record<Kind, Starter[]> = {
    script: STARTER_IDS.map((id) => ({ id, kind: 'script', ...starterIn(id, language) })),
    program: programs.map((each) => ({ ...each, id: `program:${each.id}` })),
  }
  const drafts = own.map((draft, index) => ({ ...openingOf(draft), id: draft.id, title: names[index]! }))

  function choose(value: string): void {
    // Another tab may have deleted it since the list was drawn.
    const draft = [...tabDrafts().list(), ...own].find(({ id }) => id === value)
    const fresh = [...blanks, ...starters.script, ...starters.program].find(({ id }) => id === value)
    open(draft ? openingOf(draft) : fresh!)
  }

  const optionsOf = (entries: readonly Starter[]): ReactNode =>
    entries.map(({ id, title }) => (
      <option key={id} value={id}>
        {title}
      </option>
    ))
  const groupOf = (label: string, entries: readonly Starter[]): ReactNode =>
    entries.length > 0 && (
      <optgroup key={label} label={label}>
        {optionsOf(entries)}
      </optgroup>
    )
  return (
    <select
      className="button"
      aria-label={text.open}
      value=""
      onFocus={() => setOwn(tabDrafts().list())}
      onPointerDown={() => setOwn(tabDrafts().list())}
      onChange={({ target }) => choose(target.value)}
    >
      <option value="" hidden>
        {text.open}
      </option>
      {optionsOf(blanks)}
      {kinds.map((each) => groupOf(text.kinds[each].starters, starters[each]))}
      {kinds.map((each) =>
        groupOf(
          text.kinds[each].drafts,
          drafts.filter((draft) => draft.kind === each),
        ),
      )}
    </select>
  )
}

export function Toolbar({ desk, opened }: { desk: Desk; opened: Opened }): ReactNode {
  const text = useText({ en, zh })
  const { kind, draft } = opened
  const { noun } = text.kinds[kind]

  /** The address bar may be a moment behind the editor. */
  async function addressAt(path: string, now: Address): Promise<Address | undefined> {
    const packed = await packScript(opened.text)
    return packed === undefined ? undefined : carrying({ ...now, path }, kind, packed)
  }

  async function link(): Promise<string> {
    const address = await addressAt(PLAYGROUND.path, { ...currentAddress(), t: shownMoment() })
    return address ? urlOf(address) : tooLargeIn(text, kind)
  }

  function remove(unwanted: Draft): void {
    if (unwanted.text.trim() !== '' && !confirm(text.confirmRemove)) return
    tabDrafts().remove(unwanted)
    desk.openLatest()
  }

  return (
    <div className="playground-tools">
      {draft && (
        <button className="link-button" onClick={() => remove(draft)}>
          {text.remove}
        </button>
      )}
      <OpenMenu open={desk.open} kind={kind} />
      {desk.fitsAddress && (
        <>
          <CopyButton
            className="button"
            label={text.share}
            hint={fill(text.shareHint, { noun })}
            content={link}
          />
          <EmbedButton
            className="button"
            label={text.embed}
            hint={fill(text.embedHint, { noun })}
            address={() => addressAt(pathOf('embed', 'playground'), { ...currentAddress(), zoom: undefined })}
          />
        </>
      )}
    </div>
  )
}
