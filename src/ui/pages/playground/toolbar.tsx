import { useContext, useMemo, useState, type ReactNode } from 'react'
import { pathOf, PLAYGROUND, type Address } from '../../address/address.ts'
import { urlOf } from '../../address/location.ts'
import { EmbedButton } from '../embed/dialog/embed-button.tsx'
import { shownMoment } from '../../panels/export/moment.ts'
import { CopyButton } from '../frame/copy-button.tsx'
import { currentAddress } from '../../store.ts'
import { LanguageContext, useText } from '../../text/language.ts'
import { tabDrafts, type Draft } from './keeping/drafts.ts'
import { namesOf } from './keeping/names.ts'
import { packScript } from '../../../source/links.ts'
import type { Desk, OpenScript } from './keeping/use-open-script.ts'
import { tooLargeIn } from './notices.tsx'
import { STARTER_IDS, starterIn } from './starters/starters.ts'
import { en } from './text.en.ts'
import { zh } from './text.zh.ts'

function OpenMenu({ open }: Pick<Desk, 'open'>): ReactNode {
  const text = useText({ en, zh })
  const language = useContext(LanguageContext)
  const [own, setOwn] = useState(() => tabDrafts().list())
  const starters = STARTER_IDS.map((id) => ({ id, ...starterIn(id, language) }))
  const names = useMemo(() => namesOf(own, language), [own, language])

  function choose(value: string): void {
    // Another tab may have deleted it since the list was drawn.
    const draft = [...tabDrafts().list(), ...own].find(({ id }) => id === value)
    open((draft ?? starters.find(({ id }) => id === value))?.text ?? '', draft)
  }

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
      <option value="blank">{text.blank}</option>
      <optgroup label={text.starters}>
        {starters.map(({ id, title }) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
      </optgroup>
      {own.length > 0 && (
        <optgroup label={text.drafts}>
          {own.map((draft, index) => (
            <option key={draft.id} value={draft.id}>
              {names[index]}
            </option>
          ))}
        </optgroup>
      )}
    </select>
  )
}

export function Toolbar({ desk, script }: { desk: Desk; script: OpenScript }): ReactNode {
  const text = useText({ en, zh })
  const { draft } = script

  /** The address bar may be a moment behind the editor. */
  async function addressAt(path: string, now: Address): Promise<Address | undefined> {
    const packed = await packScript(script.text)
    return packed === undefined ? undefined : { ...now, path, params: { script: packed } }
  }

  async function link(): Promise<string> {
    const address = await addressAt(PLAYGROUND.path, { ...currentAddress(), t: shownMoment() })
    return address ? urlOf(address) : tooLargeIn(text)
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
      <OpenMenu open={desk.open} />
      {desk.fitsAddress && (
        <>
          <CopyButton className="button" label={text.share} hint={text.shareHint} content={link} />
          <EmbedButton
            className="button"
            label={text.embed}
            hint={text.embedHint}
            address={() => addressAt(pathOf('embed', 'playground'), { ...currentAddress(), zoom: undefined })}
          />
        </>
      )}
    </div>
  )
}
