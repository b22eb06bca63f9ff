import { useContext, useEffect, useEffectEvent, useRef, useState } from 'react'
import { packScript, type LinkFault } from '../../../../source/links.ts'
import type { Address } from '../../../address/address.ts'
import { currentAddress, mainStore, show, usePage } from '../../../store.ts'
import { LanguageContext } from '../../../text/language.ts'
import { carriedKey, carrying, firstOf, readCarried } from './carried.ts'
import { tabDrafts, watchDrafts, type Draft, type KeepingFault } from './drafts.ts'
import { kindOf, type Kind, type Writing } from './kinds.ts'

const QUIET_MS = 400

interface Opening extends Writing {
  /** Absent for a link or a starter, until its first edit makes a new draft of it. */
  readonly draft?: Draft
  /** Why the address's text is not the one shown. */
  readonly linkFault?: LinkFault | 'starter'
}

export interface Opened extends Opening {
  /** Rises when another text is opened, but not with an edit. */
  readonly serial: number
  /** A pasted text of the other kind, with what was open before the paste and the text just after it. */
  readonly paste?: { readonly stray: string; readonly before: Opening; readonly after: string }
}

export interface Desk {
  readonly opened?: Opened
  readonly fitsAddress: boolean
  /** Why the drafts do not hold the text, if the user should know. */
  readonly keepingFault?: KeepingFault
  readonly open: (opening: Opening) => void
  readonly openLatest: () => void
  /** Goes back to what was last open of that kind, with its run's choices. */
  readonly switchTo: (kind: Kind) => void
  /** Opens the stray paste, or else the whole text, as a new draft of that kind. */
  readonly moveTo: (kind: Kind) => void
  readonly edit: (text: string, inserted: string) => void
}

type Choices = Pick<Address, 'seed' | 'params' | 'faults' | 'settings' | 't' | 'view'>

const NO_CHOICES: Choices = {
  seed: undefined,
  params: {},
  faults: undefined,
  settings: undefined,
  view: undefined,
}

/** The script or program in the editor, kept in step with the address and, unless `isVisitor`, with the user's drafts. */
export function useDesk(isVisitor: boolean): Desk {
  const language = useContext(LanguageContext)
  const key = usePage(({ address }) => carriedKey(address))
  const [opened, setOpened] = useState<Opened>()
  const [fitsAddress, setFitsAddress] = useState(true)
  const [keepingFault, setKeepingFault] = useState<KeepingFault>()
  /** What the address carried when it was last read or written here. Anything else comes from a link. */
  const known = useRef<{ key?: string }>(undefined)
  /** Edits may come faster than renders. */
  const latest = useRef<Opened>(undefined)
  const parked = useRef<Partial<Record<Kind, { opening: Opening; choices: Choices }>>>({})

  function put(next: Opened): void {
    latest.current = next
    setOpened(next)
  }

  function begin({ kind, text, draft, linkFault }: Opening): void {
    put({ kind, text, draft, linkFault, serial: (latest.current?.serial ?? 0) + 1 })
  }

  async function ownOf(kind?: Kind): Promise<Opening> {
    const draft = isVisitor ? undefined : tabDrafts().latest(undefined, kind)
    return draft ? openingOf(draft) : firstOf(kind ?? 'script', language)
  }

  function writeAddress(kind: Kind, packed?: string): void {
    const before = mainStore.getState().address
    const address = carrying(before, kind, packed)
    known.current = { key: carriedKey(address) }
    if (carriedKey(before) !== known.current.key) mainStore.setState({ address })
  }

  function open(opening: Opening, choices = NO_CHOICES): void {
    const { seed, params, faults, settings, t, view } = currentAddress()
    const left = latest.current!
    parked.current[left.kind] = { opening: left, choices: { seed, params, faults, settings, t, view } }
    known.current = {}
    show(carrying({ ...mainStore.getState().address, ...choices }, opening.kind))
    begin({ ...opening, linkFault: undefined })
  }

  const readAddress = useEffectEvent(async (wanted: AbortSignal) => {
    const link = await readCarried(mainStore.getState().address, language)
    let opening: Opening
    if (!link) opening = await ownOf()
    else if ('fault' in link)
      opening = {
        ...(isVisitor ? { kind: link.kind, text: '' } : await ownOf(link.kind)),
        linkFault: link.fault,
      }
    else opening = { ...link, draft: isVisitor ? undefined : tabDrafts().latest(link.text, link.kind) }
    if (wanted.aborted) return
    known.current = { key }
    parked.current = {}
    begin(opening)
  })
  const [failure, setFailure] = useState<unknown>()
  useEffect(() => {
    const wanted = new AbortController()
    if (!known.current || known.current.key !== key) readAddress(wanted.signal).catch(setFailure)
    return () => wanted.abort()
  }, [key])

  useEffect(() => {
    // A bad link stays in the address, to be looked at.
    if (!opened || opened.linkFault) return
    let isWanted = true
    const timer = setTimeout(async () => {
      const packed = await packScript(opened.text)
      if (!isWanted || carriedKey(mainStore.getState().address) !== known.current?.key) return
      setFitsAddress(packed !== undefined)
      if (known.current?.key === undefined) writeAddress(opened.kind, packed)
    }, QUIET_MS)
    return () => {
      isWanted = false
      clearTimeout(timer)
    }
  }, [opened])

  useEffect(() => {
    if (!opened || isVisitor) return
    const check = (): void => setKeepingFault(tabDrafts().faultOf(opened.text, opened.draft))
    check()
    return watchDrafts(check)
  }, [opened, isVisitor])

  // A starter could not be fetched. That is for the nearest `Boundary` to say.
  if (failure) throw failure

  return {
    opened,
    fitsAddress,
    keepingFault,
    open: (opening) => open(opening),
    openLatest() {
      const draft = tabDrafts().latest(undefined, latest.current!.kind) ?? tabDrafts().latest()
      if (draft) open(openingOf(draft))
      else firstOf(latest.current!.kind, language).then(open, setFailure)
    },
    switchTo(kind) {
      const last = parked.current[kind]
      const isDeleted = last?.opening.draft && !tabDrafts().latest(last.opening.text, kind)
      if (last && !isDeleted) open(last.opening, last.choices)
      else ownOf(kind).then(open, setFailure)
    },
    moveTo(kind) {
      const left = latest.current!
      const { paste, draft } = left
      const text = paste?.stray ?? left.text
      // The paste's own draft has nothing that the two others lack.
      if (paste?.after === left.text) {
        if (draft) tabDrafts().remove(draft)
        begin(paste.before)
      }
      open({ kind, text, draft: tabDrafts().save(text, undefined, kind) })
    },
    edit(text, inserted) {
      const before = latest.current!
      const { serial, kind } = before
      const isStray = (kindOf(inserted) ?? kind) !== kind
      const earlier = before.paste && text.includes(before.paste.stray) ? before.paste : undefined
      const paste = isStray ? { stray: inserted, before, after: text } : earlier
      writeAddress(kind)
      // A stray paste may have replaced everything, so it writes over no draft.
      const draft = isVisitor ? undefined : tabDrafts().save(text, isStray ? undefined : before.draft, kind)
      put({ serial, kind, text, draft, paste })
    },
  }
}

export function openingOf(draft: Draft): Opening {
  return { kind: draft.kind ?? 'script', text: draft.text, draft }
}
