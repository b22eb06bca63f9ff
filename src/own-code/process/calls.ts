import { murmur3 } from '../../random/murmur3.ts'
import { bytesFromText, type Bytes } from '../../resp/bytes.ts'
import { firstKeyOf } from '../../resp/first-key.ts'
import type { Command } from '../../resp/reply.ts'
import type { Place } from '../code.ts'
import { supervisor } from './limits.ts'
import type { Machine } from './machine.ts'

/** A call that stands in one of the user's own files. */
interface Call {
  /** See `instrument`. */
  readonly site: string
  /** The first string among its arguments, which is usually a key. */
  readonly text: string | undefined
  /** Its name in small letters, and its text as bytes. Only a call that meets a queued command needs them. */
  words?: { readonly name: string; readonly bytes: Bytes | undefined }
  readonly atUs: number
  /** It ran none of the user's own code, so it is a library's. */
  isLeaf: boolean
  /** Only then is it known when its promise settles. */
  isAwaited: boolean
  /** The user's async function that it started. */
  inner?: string
  number?: number
  /** It has sent a command that is no script. */
  isPlain?: true
  /** The connection on which each of its commands last went, by the command's hash. */
  sent?: Map<number, number>
}

/** An `await` that has not ended. */
interface Wait {
  readonly site: string
  readonly call: Call | undefined
}

/** A call that nobody awaits is never seen to end, so the oldest are forgotten. */
const MOST_OPEN_CALLS = 1000
const MOST_READS_AT_ONCE = 100_000
/** Long enough for a few immediates, and shorter than any round trip. */
const SAME_MOMENT_US = 100
const MOST_MAKERS = 100
/** Deep enough for `client.options.sentinels[0].host`, and a wrapper around that. */
const MOST_OPTION_DEPTH = 5
const LEAST_TELLING_LETTERS = 3
const SCRIPT = /^(eval|evalsha|fcall)(_ro)?$/i
const SITE = /^(.*):(\d+):([^:]*)$/s

function placeAt(site: string | undefined): Place | undefined {
  const [, file, line] = SITE.exec(site ?? '') ?? []
  return file === undefined ? undefined : { file, line: Number(line) }
}

function nameAt(site: string): string {
  return site.slice(site.lastIndexOf(':') + 1)
}

/** The function in which a wait stands. */
function ownerAt(site: string): string {
  return site.replace(/:\d+(:\d+)$/, '$1')
}

/** The one site that all of these share, if they do. */
function agreed(items: readonly { site: string }[]): string | undefined {
  return items.every(({ site }) => site === items[0]!.site) ? items[0]?.site : undefined
}

function firstText(values: readonly unknown[]): string | undefined {
  const [first] = values
  const text: unknown = Array.isArray(first) ? first[0] : first
  return typeof text === 'string' ? text : undefined
}

function wordsOf(call: Call): Call['words'] & {} {
  const { site, text } = call
  return (call.words ??= {
    name: nameAt(site).toLowerCase(),
    bytes: text === undefined ? text : bytesFromText(text),
  })
}

/** Whether the call spells the command out, as `hGetAll(key)`, `xGroupCreate(key)` and `send(['GET', key])` do. */
function spells(call: Call, command: Command, names: readonly string[]): boolean {
  const { name, bytes } = wordsOf(call)
  if (!names.includes(name)) return bytes?.length === names[0]!.length && bytes.toLowerCase() === names[0]
  // A client may put a prefix before each key.
  return bytes === undefined || command.some((word) => word.endsWith(bytes))
}

/** Whether a library's pending call was given the very key that a script runs on, as a lock's or a limiter's is. */
function isScriptOf(call: Call, key: Bytes | undefined): boolean {
  return key !== undefined && call.isAwaited && !call.isPlain && wordsOf(call).bytes === key
}

/** Whether the word is one of the object's values, or the name of one that is set. It runs no getter. */
function holds(root: object, word: string): boolean {
  const seen = new Set([root])
  for (let level = [root], depth = 0; depth < MOST_OPTION_DEPTH; depth++) {
    const members = level.flatMap((each) => Object.entries(Object.getOwnPropertyDescriptors(each)))
    level = []
    for (const [name, { value }] of members as [string, { value?: unknown }][]) {
      if (value && (name === word || value === word || value === Number(word))) return true
      const isInner = typeof value === 'object' && value !== null && !ArrayBuffer.isView(value)
      if (isInner && !seen.has(value) && seen.add(value)) level.push(value)
    }
  }
  return false
}

function mentions(call: Call, command: Command): boolean {
  const { bytes = '' } = wordsOf(call)
  return bytes.length >= LEAST_TELLING_LETTERS && command.some((word) => word.includes(bytes))
}

/**
 * What one process's instrumented code reports, and from that, the user's line for a command, an error or a wait. It
 * knows no library. Where two lines could be meant, it gives none.
 */
export class Calls {
  private readonly machine: Machine
  /** Those on the stack now, innermost last. */
  private readonly running: Call[] = []
  /** Those whose promise may be pending, oldest first. */
  private readonly open = new Set<Call>()
  /** The sites of calls that were dropped from there before they had sent anything, and still might. */
  private readonly forgotten = new Set<string>()
  private readonly waits = new Set<Wait>()
  private readonly byPromise = new WeakMap<object, Call>()
  /** For each error, and each function that met it at an `await`, the innermost site that it came from. */
  private readonly rejections = new WeakMap<object, Map<string, string>>()
  private readonly emitters = new WeakSet<object>()
  /** The latest emitters that the user's code made, oldest first. */
  private readonly makers: { site: string; made: object }[] = []
  private lastRaised: { error: unknown; site: string } | undefined
  private isSweepDue = false
  private burst = { atUs: 0, reads: 0 }

  constructor(machine: Machine) {
    this.machine = machine
  }

  /** The line of the call that is running now. */
  get place(): Place | undefined {
    return placeAt(this.running.at(-1)?.site)
  }

  call(site: string, values: unknown[]): unknown[] {
    const { running } = this
    if (supervisor?.onValue) for (const value of values) supervisor.onValue(value)
    if (running.length > 0) running.at(-1)!.isLeaf = false
    const atUs = this.machine.world.nowUs()
    running.push({ site, text: firstText(values), atUs, isLeaf: true, isAwaited: false })
    if (!this.isSweepDue) {
      // A call that throws never reports that it is done.
      this.isSweepDue = true
      void Promise.resolve().then(() => {
        running.length = 0
        this.isSweepDue = false
      })
    }
    return values
  }

  done<Result>(site: string, result: Result): Result {
    const index = this.running.findLastIndex((call) => call.site === site)
    const [call] = index < 0 ? [] : this.running.splice(index)
    if (!(result instanceof Promise)) return this.made(site, result)
    if (!call || this.byPromise.has(result)) return result
    this.byPromise.set(result, call)
    if (call.isLeaf || call.sent) this.open.add(call)
    if (this.open.size > MOST_OPEN_CALLS) this.forget(this.open.values().next().value!)
    return result
  }

  /** An `error` event that nobody hears is put down to the line that made its emitter. */
  made<Result>(site: string, result: Result): Result {
    supervisor?.onValue?.(result)
    if (typeof result !== 'object' || result === null || this.emitters.has(result)) return result
    if (!this.machine.code.watchErrors(result, (error) => this.threw(site, error))) return result
    this.emitters.add(result)
    if (this.makers.push({ site, made: result }) > MOST_MAKERS) this.makers.shift()
    return result
  }

  built<Value>(value: Value): Value {
    supervisor?.onBuilt?.(value)
    return value
  }

  threw(site: string, error: unknown): unknown {
    this.lastRaised = { error, site }
    return error
  }

  wait<Value>(site: string, value: Value): Value {
    const caller = this.running.at(-1)
    if (caller) {
      caller.inner ??= ownerAt(site)
      caller.isLeaf = false
    }
    // To follow any other thenable would run its code twice.
    if (!(value instanceof Promise) || value.constructor !== Promise) return value
    const call = this.byPromise.get(value)
    const wait = { site, call }
    const end = (): void => {
      this.waits.delete(wait)
      if (call) this.open.delete(call)
    }
    if (call) call.isAwaited = true
    this.waits.add(wait)
    // The `await` handles a rejection anyway, so this hides none.
    void value.then(end, (error: unknown) => {
      end()
      if (typeof error !== 'object' || error === null) return
      const sites = this.rejections.get(error) ?? new Map<string, string>()
      this.rejections.set(error, sites.set(ownerAt(site), sites.get(call?.inner ?? '') ?? call?.site ?? site))
    })
    return value
  }

  /** Calls a client's function, so that what it waits for can be followed. */
  start<Result>(run: () => Result): Result {
    this.call('', [])
    return this.done('', run())
  }

  /** Says which call asked for a command that is about to leave on this connection. */
  sending(command: Command, connection: number): { hash: number; call?: number } & Partial<Place> {
    const hash = command.reduce((sum, word) => murmur3(word, sum), 0)
    const running = this.running.at(-1)
    const { call, site } = running
      ? { call: running, site: running.site }
      : this.match(command, hash, connection)
    if (!call) return { hash }
    ;(call.sent ??= new Map()).set(hash, connection)
    if (!SCRIPT.test(command[0]!)) call.isPlain = true
    return { hash, call: this.numberOf(call), ...placeAt(site) }
  }

  /** For an error whose stack has none of the user's lines. `promise` is the one that it rejected. */
  placeOfError(error: unknown, promise: unknown): Place | undefined {
    const { lastRaised } = this
    // Node wraps an `error` event that is no Error.
    const raw = [error, (Object(error) as { context?: unknown }).context ?? error]
    const raised = lastRaised && raw.includes(lastRaised.error) ? lastRaised.site : undefined
    if (raised && promise === undefined) return placeAt(raised)
    const sites = this.rejections.get(error as object) ?? new Map<string, string>()
    const call = this.byPromise.get(promise as object)
    const met = agreed([...sites.values()].map((site) => ({ site })))
    return placeAt(sites.get(call?.inner ?? '') ?? met ?? raised ?? call?.site)
  }

  /** The line that gave a library this host, port or option, for when the library uses it in a later tick. */
  placeOfSetting(word: string): Place | undefined {
    const calls = [...this.open].filter(({ text }) => text?.includes(word))
    return placeAt(this.makers.find(({ made }) => holds(made, word))?.site ?? agreed(calls))
  }

  /** The innermost line at which a promise that `start` gave is waiting, and the call that it waits for. */
  waitOf(promise: unknown): { call?: number } & Partial<Place> {
    let call = this.byPromise.get(promise as object)
    let site = call?.site
    const left = new Set(this.waits)
    while (call?.inner !== undefined) {
      const { inner } = call
      const waits = [...left].filter((wait) => ownerAt(wait.site) === inner && left.delete(wait))
      if (agreed(waits) === undefined) break
      call = waits[0]!.call
      site = call?.site ?? waits[0]!.site
    }
    return { call: call?.number, ...placeAt(site) }
  }

  private forget(call: Call): void {
    this.open.delete(call)
    if (!call.sent) this.forgotten.add(call.site)
  }

  private numberOf(call: Call): number {
    return (call.number ??= this.machine.counts.calls++)
  }

  /** Each match reads every open call, so in a huge burst only the first commands get a line. */
  private mayMatch(): boolean {
    const nowUs = this.machine.world.nowUs()
    if (this.burst.atUs !== nowUs) this.burst = { atUs: nowUs, reads: 0 }
    if ((this.burst.reads += this.open.size) <= MOST_READS_AT_ONCE) return true
    // Their commands are leaving unmatched, so they must not claim later ones.
    for (const call of this.open) this.forget(call)
    return false
  }

  /** For a command that a library has queued, or is sending again. Libraries keep the order of their callers. */
  private match(command: Command, hash: number, connection: number): { call?: Call; site?: string } {
    if (!this.mayMatch()) return {}
    const name = command[0]!.toLowerCase()
    const names = [name, name + (command[1] ?? '').slice(0, 32).toLowerCase()]
    const open = [...this.open]
    const fresh = open.filter((call) => !call.sent && spells(call, command, names))
    const sentElsewhere = open.filter(({ sent }) => (sent?.get(hash) ?? connection) !== connection)
    const awaited = sentElsewhere.filter(({ isAwaited }) => isAwaited)
    if (fresh.length > 0) {
      const lost = [...this.forgotten].filter((site) => nameAt(site) === nameAt(fresh[0]!.site))
      const rivals = [...awaited, ...lost.map((site) => ({ site }))]
      // An old call that nobody awaits may have failed without sending anything.
      const isInOrder =
        rivals.length === 0 && fresh.every((call) => call.isAwaited || call.atUs === fresh.at(-1)!.atUs)
      return { call: fresh[0], site: isInOrder ? fresh[0]!.site : agreed([...fresh, ...rivals]) }
    }
    if (sentElsewhere.length > 0)
      return {
        call: awaited[0] ?? sentElsewhere.at(-1),
        site: agreed(awaited.length > 0 ? awaited : sentElsewhere),
      }
    const sinceUs = this.machine.world.nowUs() - SAME_MOMENT_US
    const scriptKey = SCRIPT.test(name) ? firstKeyOf(command) : undefined
    const likely = open.filter(
      (call) => isScriptOf(call, scriptKey) || (!call.sent && call.atUs > sinceUs && mentions(call, command)),
    )
    const site = agreed(likely)
    return site === undefined ? {} : { call: likely.find(({ sent }) => !sent) ?? likely[0], site }
  }
}
