import { useEffect, useEffectEvent, useRef, useState } from 'react'
import { choose, usePage } from '../../../store.ts'
import { tabDrafts, watchDrafts, type Draft, type KeepingFault } from './drafts.ts'
import { packScript, unpackScript, type LinkFault } from '../../../../source/links.ts'

const QUIET_MS = 400

export interface OpenScript {
  /** Rises when another script is opened, but not with an edit. */
  readonly serial: number
  readonly text: string
  /** Absent for a link or a starter, until its first edit makes a new draft of it. */
  readonly draft?: Draft
  /** Why the address's script is not the one shown. */
  readonly linkFault?: LinkFault
}

export interface Desk {
  readonly script?: OpenScript
  readonly fitsAddress: boolean
  /** Why the drafts do not hold the script, if the user should know. */
  readonly keepingFault?: KeepingFault
  readonly open: (text: string, draft?: Draft) => void
  readonly openLatest: () => void
  readonly edit: (text: string) => void
}

/** The script in the editor, kept in step with the address and, unless `isVisitor`, with the user's drafts. */
export function useOpenScript(firstText: string, isVisitor: boolean): Desk {
  const packed = usePage(({ address }) => address.params.script)
  const [script, setScript] = useState<OpenScript>()
  const [fitsAddress, setFitsAddress] = useState(true)
  const [keepingFault, setKeepingFault] = useState<KeepingFault>()
  /** The address's script when it was last read or written here. Any other comes from a link. */
  const known = useRef<{ packed?: string }>(undefined)
  /** Edits may come faster than renders. */
  const latest = useRef<OpenScript>(undefined)

  function put(next: OpenScript): void {
    latest.current = next
    setScript(next)
  }

  function begin(opened: Omit<OpenScript, 'serial'>): void {
    put({ ...opened, serial: (latest.current?.serial ?? 0) + 1 })
  }

  function ownScript(): Omit<OpenScript, 'serial'> {
    const draft = isVisitor ? undefined : tabDrafts().latest()
    return { text: draft?.text ?? firstText, draft }
  }

  function writeAddress(next: string | undefined): void {
    if (known.current?.packed === next) return
    known.current = { packed: next }
    const params: Record<string, string> = next === undefined ? {} : { script: next }
    usePage.setState(({ address }) => ({ address: { ...address, params } }))
  }

  function open(text: string, draft?: Draft): void {
    writeAddress(undefined)
    choose({ seed: undefined, faults: undefined, settings: undefined })
    begin({ text, draft })
  }

  const readAddress = useEffectEvent(async (wanted: AbortSignal) => {
    const link = packed === undefined ? undefined : await unpackScript(packed)
    if (wanted.aborted) return
    known.current = { packed }
    if (!link) begin(ownScript())
    else if ('fault' in link) begin({ ...(isVisitor ? { text: '' } : ownScript()), linkFault: link.fault })
    else begin({ text: link.text, draft: isVisitor ? undefined : tabDrafts().latest(link.text) })
  })
  useEffect(() => {
    const wanted = new AbortController()
    if (!known.current || known.current.packed !== packed) void readAddress(wanted.signal)
    return () => wanted.abort()
  }, [packed])

  useEffect(() => {
    // A bad link stays in the address, to be looked at.
    if (!script || script.linkFault) return
    let isWanted = true
    const timer = setTimeout(async () => {
      const next = await packScript(script.text)
      if (!isWanted || usePage.getState().address.params.script !== known.current?.packed) return
      setFitsAddress(next !== undefined)
      if (known.current?.packed === undefined) writeAddress(next)
    }, QUIET_MS)
    return () => {
      isWanted = false
      clearTimeout(timer)
    }
  }, [script])

  useEffect(() => {
    if (!script || isVisitor) return
    const check = (): void => setKeepingFault(tabDrafts().faultOf(script.text, script.draft))
    check()
    return watchDrafts(check)
  }, [script, isVisitor])

  return {
    script,
    fitsAddress,
    keepingFault,
    open,
    openLatest() {
      const { text, draft } = ownScript()
      open(text, draft)
    },
    edit(text) {
      const { serial, draft } = latest.current!
      writeAddress(undefined)
      put({ serial, text, draft: isVisitor ? undefined : tabDrafts().save(text, draft) })
    },
  }
}
