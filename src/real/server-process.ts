import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { freePort } from './loopback.ts'
import { SetupError } from './setup-error.ts'
import type { Child, Workspace } from './workspace.ts'

const CONFIG_FILE = 'server.conf'
const PORT_TRIES = 5
const START_TIMEOUT_MS = 30_000
const LOG_LINES_KEPT = 8
// A server logs one of these once it listens. Until then, whatever answers on its port may be somebody else's.
const LISTENING = /Ready to accept connections|Sentinel ID is/
const PORT_TAKEN = /Address already in use/

export interface ServerOptions {
  readonly name: string
  readonly binary: string
  readonly config: readonly string[]
  readonly isSentinel: boolean
  readonly onLogLine: (line: string) => void
  /** The process ended, and no fault asked for that. */
  readonly onDeath: (error: Error) => void
}

/** One `redis-server`, over all its lives. */
export class ServerProcess {
  /** Set only while this process listens there. Each life has its own: others know the server by its proxy. */
  port: number | undefined
  private readonly workspace: Workspace
  private readonly options: ServerOptions
  private readonly folder: string
  /** From `start` until `crash`. */
  private life: { child?: Child; isPaused?: boolean; cpuWaitMs?: number } | undefined

  constructor(workspace: Workspace, options: ServerOptions) {
    this.workspace = workspace
    this.options = options
    this.folder = join(workspace.folder, options.name)
    mkdirSync(this.folder)
    writeFileSync(join(this.folder, CONFIG_FILE), `${options.config.join('\n')}\n`)
  }

  get isPaused(): boolean {
    return this.life?.isPaused ?? false
  }

  async start(): Promise<void> {
    if (this.life) return
    const life = (this.life = {})
    for (let tries = 1; ; tries++) {
      const port = await freePort()
      const failure = this.life === life ? await this.launch(port) : undefined
      if (!failure) return
      if (tries === PORT_TRIES || !PORT_TAKEN.test(failure.message)) throw failure
    }
  }

  crash(): void {
    this.life?.child?.kill('SIGKILL')
    this.life = this.port = undefined
  }

  setPaused(isPaused: boolean): void {
    if (!this.life) return
    this.life.isPaused = isPaused
    this.life.child?.kill(isPaused ? 'SIGSTOP' : 'SIGCONT')
  }

  /** How long the process has waited for a core since this was last called. Only Linux tells; elsewhere it is 0. */
  takeCpuWaitMs(): number {
    const { life } = this
    if (!life?.child) return 0
    try {
      const totalMs = Number(readFileSync(`/proc/${life.child.pid}/schedstat`, 'latin1').split(' ')[1]) / 1e6
      const waitMs = totalMs - (life.cpuWaitMs ?? totalMs)
      life.cpuWaitMs = totalMs
      return waitMs
    } catch {
      return 0
    }
  }

  /** Gives the reason if the process does not come to listen. */
  private launch(port: number): Promise<Error | undefined> {
    const { name, binary, isSentinel, onLogLine, onDeath } = this.options
    const life = this.life!
    const words = [
      join(this.folder, CONFIG_FILE),
      '--port',
      String(port),
      ...(isSentinel ? ['--sentinel'] : []),
    ]
    const child = (life.child = this.workspace.spawn(binary, words, this.folder))
    if (life.isPaused) child.kill('SIGSTOP')
    const log: string[] = []
    const failure = (what: string): Error =>
      new SetupError([`${name} (${binary}) ${what}.`, ...log].join('\n  '))

    return new Promise((settle) => {
      const timeout = setTimeout(() => {
        settle(life.isPaused ? undefined : failure(`did not start within ${START_TIMEOUT_MS / 1000} s`))
      }, START_TIMEOUT_MS).unref()
      const onLine = (line: string): void => {
        if (this.life !== life) return
        if (log.push(line) > LOG_LINES_KEPT) log.shift()
        if (LISTENING.test(line)) {
          this.port = port
          clearTimeout(timeout)
          settle(undefined)
        }
        onLogLine(line)
      }
      for (const input of [child.stdout, child.stderr]) createInterface({ input }).on('line', onLine)
      child.on('error', (error) => log.push(error.message))
      child.on('close', (code, signal) => {
        clearTimeout(timeout)
        if (this.life !== life) return settle(undefined)
        const cause = signal ?? `exit code ${code}`
        if (this.port === undefined) return settle(failure(`ended as it started, with ${cause}`))
        this.port = undefined
        onDeath(failure(`ended during the run, with ${cause}`))
      })
    })
  }
}
