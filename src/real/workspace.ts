import { spawn, type ChildProcessByStdio } from 'node:child_process'
import { mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import type { Readable } from 'node:stream'
import { forget, guard, untilSignalIsDealtWith } from './exit-guard.ts'
import { SetupError } from './setup-error.ts'

export type Child = ChildProcessByStdio<null, Readable, Readable>

const prefixOf = (pid: number): string => `faultline-${pid}-`

function removeFolder(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
}

/** For a process that ended with no chance to do this itself. */
export function removeFoldersOf(pid: number): void {
  for (const name of readdirSync(tmpdir())) {
    if (name.startsWith(prefixOf(pid))) removeFolder(join(tmpdir(), name))
  }
}

/** A temporary folder and the processes that run in it. Neither outlives this process, unless it gets SIGKILL. */
export class Workspace {
  readonly folder: string
  private readonly exits = new Map<Child, Promise<unknown>>()
  private isClosing = false

  constructor() {
    guard(this)
    try {
      this.folder = resolve(mkdtempSync(join(tmpdir(), prefixOf(process.pid))))
    } catch (error) {
      forget(this)
      throw new SetupError(`Could not make a temporary folder for the servers: ${String(error)}`)
    }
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
    await untilSignalIsDealtWith()
  }

  /** Waits for each process to be reaped, which leaves no zombie where nothing adopts orphans. */
  async remove(): Promise<void> {
    this.killAll()
    await Promise.all(this.exits.values())
    this.removeNow()
  }

  removeNow(): void {
    this.killAll()
    removeFolder(this.folder)
    forget(this)
  }

  // SIGKILL ends a paused process too.
  private killAll(): void {
    this.isClosing = true
    for (const child of this.exits.keys()) child.kill('SIGKILL')
  }
}
