import { useEffect, useMemo, useRef, useState } from 'react'
import type { Prompt } from '../../../model/console.ts'
import type { Command } from '../../../resp/reply.ts'
import { afterPrompt } from '../../../scenario/script/parser/pasted.ts'
import type { ScriptProblem } from '../../../scenario/script/parser/problem.ts'
import { splitWords } from '../../../scenario/script/parser/words.ts'
import type { Setup } from '../../../scenario/setup.ts'
import { jobOf, type Job } from '../../../source/job.ts'
import { isProgramJob, loadSandbox } from '../../sandbox/routing.ts'
import { startWorker } from '../../start-worker.ts'
import type { ConsoleNews, ConsoleRequest } from './protocol.ts'
import workerPath from './worker.ts?worker&url'

/** A replay reports its progress, so a worker that is silent for this long is stuck in one command. */
export const SILENCE_MS = 20_000

type News = ConsoleNews | { readonly kind: 'stuck' } | { readonly kind: 'stopped'; readonly error: Error }
type Post = (request: ConsoleRequest) => void

/** A copy of a run at one moment, in a worker that starts with the first command. Commands wait their turn. */
class RunCopy {
  private readonly setup: Setup
  private readonly atUs: number
  private readonly waiting: { request: ConsoleRequest; tell: (news: News) => void }[] = []
  private life = new AbortController()
  private post: Post | undefined
  private silenceTimer: number | undefined

  constructor(setup: Setup, atUs: number) {
    this.setup = setup
    this.atUs = atUs
  }

  send(node: string, command: Command, tell: (news: News) => void): void {
    if (this.waiting.push({ request: { node, command }, tell }) === 1) this.sendNext()
  }

  /** Forgets the copy, and what still waits. The next command makes another. */
  close(): void {
    this.waiting.length = 0
    clearTimeout(this.silenceTimer)
    this.life.abort()
    this.life = new AbortController()
    this.post = undefined
  }

  private sendNext(): void {
    const moment = this.post ? undefined : { job: jobOf(this.setup), atUs: this.atUs }
    if (moment) this.post = isProgramJob(moment.job) ? this.startInSandbox(moment.job) : this.start()
    this.post!({ ...this.waiting[0]!.request, moment })
    this.watch()
  }

  private start(): Post {
    const worker = startWorker(workerPath)
    worker.addEventListener('message', ({ data }: MessageEvent<ConsoleNews>) => this.hear(data))
    worker.addEventListener('error', ({ message }) =>
      this.hear({ kind: 'failed', message: message || `Cannot load ${workerPath}` }),
    )
    this.life.signal.addEventListener('abort', () => worker.terminate())
    return (request) => worker.postMessage(request, {})
  }

  private startInSandbox(job: Job): Post {
    const { signal } = this.life
    const hear = (news: News): void => (signal.aborted ? undefined : this.hear(news))
    const opening = loadSandbox().then(({ programConsole }) => programConsole(job, signal))
    return (request) =>
      void opening
        .then((ask) => ask(request, (simulatedMs) => hear({ kind: 'progress', simulatedMs })))
        .then(hear, (error: Error) => hear({ kind: 'stopped', error }))
  }

  private watch(): void {
    this.silenceTimer = window.setTimeout(() => this.hear({ kind: 'stuck' }), SILENCE_MS)
  }

  private hear(news: News): void {
    clearTimeout(this.silenceTimer)
    if (news.kind !== 'progress' && news.kind !== 'answer') {
      for (const { tell } of this.waiting) tell(news)
      return this.close()
    }
    this.waiting[0]?.tell(news)
    if (news.kind === 'progress') return this.watch()
    this.waiting.shift()
    if (this.waiting.length > 0) this.sendNext()
  }
}

const MOST_ENTRIES = 100

export interface ConsoleEntry {
  readonly id: number
  readonly prompt: string
  readonly line: string
  readonly news?: News | { readonly kind: 'bad-line'; readonly problem: ScriptProblem }
}

interface State {
  readonly copy?: RunCopy
  readonly entries: readonly ConsoleEntry[]
  /** By node. */
  readonly prompts: Readonly<Record<string, Prompt>>
}

interface Session {
  readonly entries: readonly ConsoleEntry[]
  readonly prompt: string
  readonly submit: (line: string) => void
}

const FRESH: State = { entries: [], prompts: {} }

function promptOf(node: string, prompt: Prompt | undefined): string {
  return `${node}${prompt?.db ? `[${prompt.db}]` : ''}${prompt?.isInTransaction ? '(TX)' : ''}>`
}

/** What was typed and answered at this moment of this run. Any other moment starts afresh. */
export function useSession(setup: Setup, atUs: number, node: string): Session {
  const copy = useMemo(() => new RunCopy(setup, atUs), [setup, atUs])
  useEffect(() => () => copy.close(), [copy])
  const [state, setState] = useState(FRESH)
  const lastId = useRef(0)
  const { entries, prompts } = state.copy === copy ? state : FRESH
  const prompt = promptOf(node, prompts[node])

  function update(change: (before: State) => Partial<State>): void {
    setState((stored) => {
      const before = stored.copy === copy ? stored : FRESH
      return { ...before, ...change(before), copy }
    })
  }

  function submit(typed: string): void {
    const line = afterPrompt(typed.trimStart()) ?? typed
    const { words, problem } = splitWords(line)
    if (words?.length === 0) return
    if (words?.length === 1 && words[0]!.toLowerCase() === 'clear') return update(() => ({ entries: [] }))
    const id = ++lastId.current
    const entry: ConsoleEntry = { id, prompt, line, news: problem && { kind: 'bad-line', problem } }
    update((before) => ({ entries: [...before.entries, entry].slice(-MOST_ENTRIES) }))
    if (!words) return
    copy.send(node, words, (news) =>
      update((before) => ({
        entries: before.entries.map((each) => (each.id === id ? { ...each, news } : each)),
        // Any other news means a copy that is still being made, or is gone.
        prompts: news.kind === 'answer' ? { ...before.prompts, [node]: news.printed.prompt } : {},
      })),
    )
  }

  return { entries, prompt, submit }
}
