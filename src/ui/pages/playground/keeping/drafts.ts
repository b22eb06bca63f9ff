import type { Kind } from './kinds.ts'

const PREFIX = 'faultline.draft.'
const HANDOVER_KEY = 'faultline.tab'
/** No shorter than a draft's key. */
const PROBE_KEY = 'faultline.is-there-any-room-left'
/** A release that knows only scripts leaves every other version alone, so it never takes a program for one. */
const VERSIONS = { script: 1, program: 2 }

export interface Draft {
  readonly id: string
  /** Absent for a script. */
  readonly kind?: 'program'
  readonly text: string
  readonly savedAtUnixMs: number
}

/** The storage does not take the text, or another tab has changed or deleted its draft. */
export type KeepingFault = 'unstored' | 'outdated'

/** Even naming a storage throws where it is blocked. */
type StorageSource = () => Storage

function attempt<Result>(storage: StorageSource, act: (storage: Storage) => Result): Result | undefined {
  try {
    return act(storage())
  } catch {
    return undefined
  }
}

function parseDraft(id: string, json: string | null): Draft | undefined {
  const { version, kind, text, savedAtUnixMs } = JSON.parse(json ?? '{}') as Record<string, unknown>
  if (typeof text !== 'string' || typeof savedAtUnixMs !== 'number') return undefined
  if (version === VERSIONS.script) return { id, text, savedAtUnixMs }
  return version === VERSIONS.program && kind === 'program' ? { id, kind, text, savedAtUnixMs } : undefined
}

function formatDraft({ kind, text, savedAtUnixMs }: Omit<Draft, 'id'>): string {
  return JSON.stringify({ version: VERSIONS[kind ?? 'script'], kind, text, savedAtUnixMs })
}

/**
 * The user's scripts and programs as one tab sees them, an entry each. Only the tab that made a draft ever writes over it, so tabs
 * need no lock. An entry that cannot be read, such as a later version's, is left alone.
 */
export class Drafts {
  private ownIds = new Set<string>()
  /** What the storage would not take. It lasts as long as the tab, at most. */
  private unstored = new Map<string, Draft>()
  private readonly shared: StorageSource
  private readonly ofTab: StorageSource

  constructor(shared: StorageSource, ofTab: StorageSource) {
    this.shared = shared
    this.ofTab = ofTab
    this.takeOver()
  }

  get hasUnstored(): boolean {
    return this.unstored.size > 0
  }

  /** The latest first. */
  list(): Draft[] {
    const keys = attempt(this.shared, (storage) =>
      Array.from({ length: storage.length }, (_, index) => storage.key(index)!),
    )
    const ids = (keys ?? []).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length))
    return [...new Set([...ids, ...this.unstored.keys()])]
      .flatMap((id) => this.find(id) ?? [])
      .sort((one, other) => other.savedAtUnixMs - one.savedAtUnixMs)
  }

  /** This tab's latest draft, or else any tab's. With `text`, only one that holds it, and likewise with `kind`. */
  latest(text?: string, kind?: Kind): Draft | undefined {
    const fitting = this.list()
      .filter((draft) => text === undefined || draft.text === text)
      .filter((draft) => kind === undefined || (draft.kind ?? 'script') === kind)
    return fitting.find(({ id }) => this.ownIds.has(id)) ?? fitting[0]
  }

  /** Writes over `before` if this tab made it. Otherwise both are kept. */
  save(text: string, before?: Draft, kind: Kind = 'script'): Draft {
    const isOwn = before !== undefined && this.ownIds.has(before.id)
    const id = isOwn ? before.id : crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36)
    const draft = { id, ...(kind === 'program' && { kind }), text, savedAtUnixMs: Date.now() }
    this.ownIds.add(id)
    this.unstored.set(id, draft)
    this.storeWaiting()
    return draft
  }

  /** Leaves it alone if it no longer holds the text that the user chose to delete. */
  remove({ id, text }: Draft): void {
    if (this.find(id)?.text !== text) return
    this.unstored.delete(id)
    attempt(this.shared, (storage) => storage.removeItem(PREFIX + id))
    this.storeWaiting()
  }

  /** With no draft, as after a reload that found none, it tries whether there is room for one. */
  faultOf(text: string, draft?: Draft): KeepingFault | undefined {
    if (draft && this.unstored.has(draft.id)) return 'unstored'
    if (draft) return this.find(draft.id)?.text === text ? undefined : 'outdated'
    const hasRoom = attempt(this.shared, (storage) => {
      storage.setItem(PROBE_KEY, formatDraft({ text, savedAtUnixMs: Date.now() }))
      storage.removeItem(PROBE_KEY)
      return true
    })
    return hasRoom ? undefined : 'unstored'
  }

  /** Leaves what is this tab's to its next page. A duplicated tab copies the storage, so it is there only between pages. */
  handOver(): void {
    const handover = JSON.stringify([[...this.ownIds], [...this.unstored]])
    attempt(this.ofTab, (storage) => storage.setItem(HANDOVER_KEY, handover))
  }

  takeOver(): void {
    attempt(this.ofTab, (storage) => {
      const handover = storage.getItem(HANDOVER_KEY)
      if (handover === null) return
      storage.removeItem(HANDOVER_KEY)
      const [ownIds, unstored] = JSON.parse(handover) as [string[], [string, Draft][]]
      this.ownIds = new Set(ownIds)
      this.unstored = new Map(unstored)
    })
    this.storeWaiting()
  }

  private storeWaiting(): void {
    for (const draft of this.unstored.values()) {
      attempt(this.shared, (storage) => {
        storage.setItem(PREFIX + draft.id, formatDraft(draft))
        this.unstored.delete(draft.id)
      })
    }
  }

  private find(id: string): Draft | undefined {
    return (
      this.unstored.get(id) ?? attempt(this.shared, (storage) => parseDraft(id, storage.getItem(PREFIX + id)))
    )
  }
}

let ofThisTab: Drafts | undefined

/** Made at first use, since an embed must not touch them. */
export function tabDrafts(): Drafts {
  if (ofThisTab) return ofThisTab
  const drafts = new Drafts(
    () => localStorage,
    () => sessionStorage,
  )
  addEventListener('pagehide', () => drafts.handOver())
  addEventListener('pageshow', () => drafts.takeOver())
  addEventListener('beforeunload', (event) => drafts.hasUnstored && event.preventDefault())
  return (ofThisTab = drafts)
}

/** Calls `onChange` whenever another tab changes a draft, until the returned function is called. */
export function watchDrafts(onChange: () => void): () => void {
  const hear = ({ key }: StorageEvent): void => {
    if (key === null || key.startsWith(PREFIX)) onChange()
  }
  addEventListener('storage', hear)
  return () => removeEventListener('storage', hear)
}
