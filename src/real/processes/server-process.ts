import { once } from 'node:events'
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { cause, type CauseKey } from '../../scenario/text/cause.ts'
import type { WordedValues } from '../../scenario/text/wording.ts'
import { overdraftIn, withinAllowance } from '../confinement/memory-limit.ts'
import { freePort } from '../network/loopback.ts'
import { turnOf } from '../network/quiet.ts'
import { SetupError } from '../setup-error.ts'
import { GIVES_UP, setFull, survivingFullDisk } from './full-disk.ts'
import type { Child, Workspace } from './workspace.ts'

const CONFIG_FILE = 'server.conf'
const CLUSTER_FILE = 'nodes.conf'
const PORT_TRIES = 5
const START_TIMEOUT_MS = 30_000
const LOG_LINES_KEPT = 8
// A server logs one of these once it listens. Until then, whatever answers on its port may be somebody else's.
const LISTENING = /Server initialized|Ready to accept connections|Sentinel ID is/
const PORT_TAKEN = /Address already in use/

export type Ports = { readonly data: number; readonly bus?: number }

export interface ServerOptions {
  readonly name: string
  readonly binary: string
  readonly config: readonly string[]
  /** The lines of nodes.conf, for a node of a cluster. */
  readonly clusterTable?: readonly string[]
  readonly isSentinel: boolean
  readonly allowanceMiB?: number
  /** Given if the run may fill this server's disk. Hears that the server has ended because of that. */
  readonly onGivingUp?: () => void
  readonly onListening?: (ports: Ports) => void
  readonly onLogLine: (line: string) => void
  /** The process ended, and no fault asked for that. */
  readonly onDeath: (error: Error) => void
}

/** One `redis-server`, over all its lives. They share a folder, so each finds what the last one left there. */
export class ServerProcess {
  /** When it last came to listen, by `performance.now`. Its timers count from then. */
  listeningSinceMs = 0
  private ports: Ports | undefined
  private isDiskFull = false
  private readonly workspace: Workspace
  private readonly options: ServerOptions
  private readonly folder: string
  /** From `start` until `crash`. */
  private life: { child?: Child; isPaused?: boolean; cpuWaitMs?: number } | undefined
  private lastExit: Promise<unknown> = Promise.resolve()
  /** Aborted, and replaced, when the process comes to listen, is paused or is killed. */
  private change = new AbortController()

  constructor(workspace: Workspace, options: ServerOptions) {
    this.workspace = workspace
    this.options = options
    this.folder = join(workspace.folder, options.name)
    mkdirSync(this.folder)
    this.addConfig(options.config)
    if (options.clusterTable)
      writeFileSync(join(this.folder, CLUSTER_FILE), `${options.clusterTable.join('\n')}\n`)
  }

  /** Set only while this process listens there. Each life has its own: others know the server by its proxy. */
  get port(): number | undefined {
    return this.ports?.data
  }

  /** The next life reads these lines. */
  addConfig(lines: readonly string[]): void {
    appendFileSync(join(this.folder, CONFIG_FILE), `${lines.join('\n')}\n`)
  }

  async start(): Promise<void> {
    if (this.life) return
    const life = (this.life = {})
    // Until it is gone, the last life may still write to the folder, and holds the lock on nodes.conf.
    await this.lastExit
    for (let tries = 1; ; tries++) {
      const ports = { data: await freePort(), ...(this.options.clusterTable && { bus: await freePort() }) }
      const failure = this.life === life ? await this.launch(ports) : undefined
      if (!failure) return
      if (!PORT_TAKEN.test(failure.message)) throw failure
      if (tries === PORT_TRIES) {
        throw new SetupError(cause('port-taken', { tries: PORT_TRIES, failure: failure.wording }))
      }
    }
  }

  crash(): void {
    this.life?.child?.kill('SIGKILL')
    this.life = this.ports = undefined
    this.announceChange()
  }

  setPaused(isPaused: boolean): void {
    if (!this.life) return
    this.life.isPaused = isPaused
    this.life.child?.kill(isPaused ? 'SIGSTOP' : 'SIGCONT')
    this.announceChange()
  }

  /** It outlasts the process, as a disk does. */
  setDiskFull(isFull: boolean): void {
    const pid = this.life?.child?.pid
    if (pid !== undefined && isFull !== this.isDiskFull) setFull(pid, isFull)
    this.isDiskFull = isFull
  }

  /** Until its event loop has turned. One that is starting is waited for, and one that is down or paused is not. */
  async nextTurn(): Promise<void> {
    while (this.life && !this.life.isPaused) {
      const { signal } = this.change
      if (this.ports) return turnOf(this.ports.data, signal)
      await once(signal, 'abort')
    }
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

  private announceChange(): void {
    this.change.abort()
    this.change = new AbortController()
  }

  /** Gives the reason if the process does not come to listen. */
  private launch(ports: Ports): Promise<SetupError | undefined> {
    const { name, binary, isSentinel, allowanceMiB, onListening, onLogLine, onDeath, onGivingUp } =
      this.options
    const life = this.life!
    const words = [
      join(this.folder, CONFIG_FILE),
      '--port',
      String(ports.data),
      ...(ports.bus ? ['--cluster-port', String(ports.bus)] : []),
      ...(isSentinel ? ['--sentinel'] : []),
    ]
    const program: [string, string[]] = onGivingUp
      ? survivingFullDisk(this.isDiskFull, binary, words)
      : [binary, words]
    const [path, args] = allowanceMiB ? withinAllowance(allowanceMiB, ...program) : program
    const child = (life.child = this.workspace.spawn(path, args, this.folder))
    this.lastExit = this.workspace.exitOf(child)
    if (life.isPaused) child.kill('SIGSTOP')
    const log: string[] = []
    const failure = (key: CauseKey, values: WordedValues): SetupError =>
      new SetupError(cause(key, { ...values, name, binary, log: log.map((line) => `\n  ${line}`).join('') }))

    return new Promise((settle) => {
      const timeout = setTimeout(() => {
        settle(life.isPaused ? undefined : failure('slow-start', { limitMs: START_TIMEOUT_MS }))
      }, START_TIMEOUT_MS).unref()
      const onLine = (line: string): void => {
        if (this.life !== life) return
        if (log.push(line) > LOG_LINES_KEPT) log.shift()
        // A node listens while it loads its data, and starts its timers after that.
        if (LISTENING.test(line)) this.listeningSinceMs = performance.now()
        if (LISTENING.test(line) && !this.ports) {
          this.ports = ports
          onListening?.(ports)
          this.announceChange()
          clearTimeout(timeout)
          settle(undefined)
        }
        const overdraft = allowanceMiB && overdraftIn(line, name, allowanceMiB)
        if (overdraft) onDeath(overdraft)
        onLogLine(line)
        if (this.isDiskFull && GIVES_UP.test(line)) onGivingUp?.()
      }
      for (const input of [child.stdout, child.stderr]) createInterface({ input }).on('line', onLine)
      child.on('error', (error) => log.push(error.message))
      child.on('close', (code, signal) => {
        clearTimeout(timeout)
        if (this.life !== life) return settle(undefined)
        const exit = signal ?? cause('exit-code', { code })
        if (this.ports === undefined) return settle(failure('ended-at-start', { exit }))
        this.ports = undefined
        onDeath(failure('ended-in-run', { exit }))
      })
    })
  }
}
