import { create } from 'zustand'
import type { Job } from '../../../validate/job.ts'
import type { SavedRealRun } from '../../../validate/saved-run.ts'
import { FILE, formatAddress } from '../../address/address.ts'
import type { FinishedRun } from '../../runs/finished-run.ts'
import { usePage } from '../../store.ts'

export interface OpenedRun {
  readonly fileName: string
  readonly job: Job
  readonly run: FinishedRun
  readonly real?: SavedRealRun
}

interface FileState {
  /** It lasts as long as the page, so Back and Forward find it. */
  readonly opened?: OpenedRun
  /** The latest file, until it is open. */
  readonly news?: { readonly fileName: string; readonly error?: Error }
}

export const useFile = create<FileState>(() => ({}))
let latest: AbortController | undefined

export function dismissNews(): void {
  latest?.abort()
  useFile.setState({ news: undefined })
}

/** Nothing on the page changes unless the file is sound. */
export async function openFile(file: File): Promise<void> {
  latest?.abort()
  const { signal } = (latest = new AbortController())
  useFile.setState({ news: { fileName: file.name } })
  try {
    const { readRun } = await import('./read-run.ts')
    const opened = await readRun(file, signal)
    if (signal.aborted) return
    useFile.setState({ opened, news: undefined })
    const { path, lang, theme } = usePage.getState().address
    if (path === FILE.path) usePage.setState({ t: undefined, isPlaying: false })
    else location.hash = formatAddress({ ...FILE, lang, theme })
  } catch (error) {
    if (!signal.aborted) useFile.setState({ news: { fileName: file.name, error: error as Error } })
  }
}
