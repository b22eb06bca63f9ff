import { create } from 'zustand'
import { checkSize } from '../../../saved/run-limits.ts'
import { InputError } from '../../../scenario/input-error.ts'
import type { Setup } from '../../../scenario/setup.ts'
import { setupOf } from '../../../source/job.ts'
import { Trace } from '../../../trace/trace.ts'
import { FILE, formatAddress } from '../../address/address.ts'
import type { FileResult, SessionResult } from '../../runs/protocol.ts'
import { runInWorker } from '../../runs/runner.ts'
import { mainStore, show } from '../../store.ts'

export interface OpenedRun extends Omit<FileResult, 'trace'> {
  readonly fileName: string
  readonly trace: Trace
  /** Of `runnable`. */
  readonly setup?: Setup
}

export interface OpenedSession extends Omit<SessionResult, 'trace'>, Pick<OpenedRun, 'fileName' | 'trace'> {}

interface FileState {
  /** It lasts as long as the page, so Back and Forward find it. */
  readonly opened?: OpenedRun | OpenedSession
  /** The latest file, until it is open. */
  readonly news?: { readonly fileName: string; readonly error?: Error }
}

export const useFile = create<FileState>(() => ({}))
let latest: AbortController | undefined

export function dismissNews(): void {
  latest?.abort()
  useFile.setState({ news: undefined })
}

/** Nothing on the page changes unless the file is sound. One that the address asked for leaves that as it is. */
export async function openFile(file: File, keepsAddress = false): Promise<void> {
  latest?.abort()
  const { signal } = (latest = new AbortController())
  useFile.setState({ news: { fileName: file.name } })
  try {
    const opened = await readRun(file, signal)
    if (signal.aborted) return
    useFile.setState({ opened, news: undefined })
    if (keepsAddress) return
    const { path, lang, theme } = mainStore.getState().address
    if (path === FILE.path) show({ ...FILE, lang, theme })
    else location.hash = formatAddress({ ...FILE, lang, theme })
  } catch (error) {
    if (!signal.aborted) useFile.setState({ news: { fileName: file.name, error: error as Error } })
  }
}

const MOST_OPENING_MS = 60_000

/** The worker parses and judges the file, so that a bad one cannot freeze the page. Throws an `InputError`. */
async function readRun(file: File, wanted: AbortSignal): Promise<OpenedRun | OpenedSession> {
  checkSize(file.size)
  const timeout = AbortSignal.timeout(MOST_OPENING_MS)
  const reading = runInWorker({ file }, AbortSignal.any([wanted, timeout]))
  const read = await reading.catch((error: unknown) => {
    throw timeout.aborted ? new InputError('run-too-slow', { limitMs: MOST_OPENING_MS }) : error
  })
  const opened = { ...read, fileName: file.name, trace: new Trace(read.trace) }
  return 'session' in opened
    ? opened
    : { ...opened, setup: opened.runnable && (await setupOf(opened.runnable)) }
}
