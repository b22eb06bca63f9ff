import { spawn, type ChildProcessByStdio } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import type { Readable } from 'node:stream'
import { SetupError } from './setup-error.ts'

export type Child = ChildProcessByStdio<null, Readable, Readable>

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const

const open = new Set<Workspace>()
let interruption: Promise<void> | undefined

function onExit(): void {
  for (const workspace of open) workspace.removeNow()
}

function onSignal(signal: NodeJS.Signals): void {
  interruption ??= (async () => {
    while (open.size > 0) await Promise.all([...open].map((workspace) => workspace.remove()))
    // The handlers went with the last workspace, so this time the signal has its usual effect.
    process.kill(process.pid, signal)
  })()
}

function watchProcess(method: 'on' | 'off'): void {
  process[method]('exit', onExit)
  for (const signal of SIGNALS) process[method](signal, onSignal)
}

/** A temporary folder and the processes that run in it. Neither outlives this process, unless it gets SIGKILL. */
export class Workspace {
  readonly folder: string
  private readonly exits = new Map<Child, Promise<unknown>>()
  private isClosing = false

  constructor() {
    if (open.size === 0) watchProcess('on')
    try {
      this.folder = resolve(mkdtempSync(join(tmpdir(), 'faultline-')))
    } catch (error) {
      if (open.size === 0) watchProcess('off')
      throw new SetupError(`Could not make a temporary folder for the servers: ${String(error)}`)
    }
    open.add(this)
  }

  spawn(path: string, words: readonly string[], cwd: string): Child {
    if (this.isClosing) throw new SetupError('The run has ended')
    const child = spawn(path, words, { cwd, stdio: ['ignore', 'pipe', 'pipe'] })
    this.exits.set(child, new Promise((done) => child.on('exit', done).on('error', done)))
    return child
  }

  exitOf(child: Child): Promise<unknown> {
    return this.exits.get(child)!
  }

  /** Once a signal has come, this waits until that is dealt with, so that the caller starts and reports nothing more. */
  async close(): Promise<void> {
    await this.remove()
    await interruption
  }

  /** Waits for each process to be reaped, which leaves no zombie where nothing adopts orphans. */
  async remove(): Promise<void> {
    this.killAll()
    await Promise.all(this.exits.values())
    this.removeNow()
  }

  removeNow(): void {
    this.killAll()
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 })
    if (open.delete(this) && open.size === 0) watchProcess('off')
  }

  // SIGKILL ends a paused process too.
  private killAll(): void {
    this.isClosing = true
    for (const child of this.exits.keys()) child.kill('SIGKILL')
  }
}
