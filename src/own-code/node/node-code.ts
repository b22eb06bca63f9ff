import { errorMonitor, EventEmitter } from 'node:events'
import { readFileSync } from 'node:fs'
import { SourceMap, type SourceMapPayload, type SourceMapping } from 'node:module'
import { basename, dirname, resolve, sep } from 'node:path'
import { runInThisContext } from 'node:vm'
import { REPORTER, type Code, type Place, type UncaughtOrigin } from '../code.ts'
import { scopedSource, type Compiled } from '../process/globals.ts'
import type { ClientProcess } from '../process/process.ts'
import { asCommonJs, isOwnFile, nameFrom, type Bundle } from './bundle.ts'
import { COMMON_JS_NAMES, Modules, needsNoBundler, type Module } from './modules.ts'
import { answerForEscapes, confineThread } from './net.ts'
import { StandIns } from './stand-ins.ts'
import { expectNodesImmediate, refusingStrays, turn, unwatched } from './strays.ts'

const FILENAME = 'faultline-bundle'
const FRAMES = /^ +at (?:async )?(?:.*? \()?(.+):(\d+):(\d+)\)?$/gm
const MAY_IMPORT = /\b(import|export)\b/
/** Outside the comments, where packages name their types so. */
const DYNAMIC_IMPORT = /^(?![ \t]*(\*|\/[/*])).*\bimport\s*\(/m

function compile(head: string, body: string, filename: string): Compiled {
  return runInThisContext(scopedSource(head, body), { filename, lineOffset: -1 }) as Compiled
}

/** Runs a bundle in this thread. Each file is compiled once, and each process calls it anew. */
export class NodeCode implements Code {
  readonly path: string
  readonly name: string
  readonly bundle: Bundle
  private readonly folder: string
  private main: Compiled | undefined
  private readonly files = new Map<string, Compiled>()
  private sourceMap: SourceMap | undefined

  constructor(bundle: Bundle) {
    confineThread()
    this.path = bundle.path
    this.name = basename(bundle.file)
    this.bundle = bundle
    this.folder = dirname(bundle.file)
  }

  async load(client: ClientProcess): Promise<unknown> {
    answerForEscapes(client)
    const { global, globals, moduleNamed } = new StandIns(client, () => modules.nodeModule())
    const values = [global, ...Object.values(globals)]
    const modules: Modules = new Modules({
      moduleNamed,
      evaluate: (module) => {
        const { exports, require, filename, path } = module
        const compiled = this.compiledFile(module, client)
        compiled(...values).call(exports, exports, require, module, filename, path)
      },
    })
    // The bundler leaves a computed name to one `require` for all files, so the stack must say whose it is.
    const require = (specifier: string): unknown => {
      const [caller] = this.placesIn(new Error())
      return modules.at(resolve(this.folder, caller?.file ?? this.name)).require(specifier)
    }
    let exported: unknown
    const keep = (all: { default?: unknown }): unknown => (exported = all.default)
    this.main ??= compile(
      `async function (require, __moduleAt, __export, ${REPORTER})`,
      this.bundle.text,
      FILENAME,
    )
    await this.main(...values)(require, (file: string) => modules.at(file), keep, client.calls)
    return exported
  }

  /** Node runs ticks, promises and the check for rejections between two immediates. */
  turn(
    client: ClientProcess,
    work: () => void,
    onUncaught: (error: unknown, origin: UncaughtOrigin, promise?: unknown) => void,
  ): Promise<void> {
    return new Promise((resolve) => {
      const onException = (error: unknown, origin: UncaughtOrigin): void => {
        onUncaught(error, origin)
        expectNodesImmediate()
      }
      const onRejection = (error: unknown, promise: unknown): void =>
        onUncaught(error, 'unhandledRejection', promise)
      setImmediate(() => {
        turn.client = client
        process.on('uncaughtException', onException).on('unhandledRejection', onRejection)
        try {
          work()
        } catch (error) {
          onUncaught(error, 'uncaughtException')
        }
      })
      setImmediate(() => {
        turn.client = undefined
        process.off('uncaughtException', onException).off('unhandledRejection', onRejection)
        resolve()
      })
    })
  }

  watching<Result>(work: () => Promise<Result>): Promise<Result> {
    return refusingStrays(work)
  }

  portable(text: string): string {
    const packages = `${sep}node_modules${sep}`
    let rest = this.folder === dirname(this.folder) ? text : text.replaceAll(this.folder + sep, `…${sep}`)
    for (let folder = this.folder; folder !== dirname(folder); folder = dirname(folder))
      rest = rest.replaceAll(folder + packages, `…${packages}`)
    return rest
  }

  placeOf(error: unknown): Place | undefined {
    return this.placesIn(error).find(({ file }) => isOwnFile(file))
  }

  watchErrors(value: object, onError: (error: unknown) => void): boolean {
    // Some classes copy its methods, and do not extend it.
    const { emit } = Object(Object.getPrototypeOf(value)) as { emit?: unknown }
    if (!(value instanceof EventEmitter) && emit !== Reflect.get(EventEmitter.prototype, 'emit')) return false
    // A subclass's own `on` may do more than listen.
    EventEmitter.prototype.on.call(value, errorMonitor, onError)
    return true
  }

  /** The frames of an error's stack that are in the code's files, innermost first. */
  private placesIn(error: unknown): Place[] {
    const sourceMap = (this.sourceMap ??= new SourceMap(
      JSON.parse(this.bundle.sourceMap) as SourceMapPayload,
    ))
    const frames = String((Object(error) as Partial<Error>).stack).matchAll(FRAMES)
    return [...frames].flatMap(([, name, line, column]) => {
      if (name !== FILENAME)
        return this.files.has(resolve(this.folder, name!)) ? [{ file: name!, line: Number(line) }] : []
      const entry = sourceMap.findEntry(Number(line) - 1, Number(column) - 1) as Partial<SourceMapping>
      const file = decodeURIComponent(entry.originalSource ?? '')
      // The bundler's own helpers have no lines, and would be given those of the code before them.
      const isMapped = entry.generatedLine === Number(line) - 1 && this.bundle.inputs.includes(file)
      return isMapped ? [{ file, line: entry.originalLine! + 1 }] : []
    })
  }

  private compiledFile({ filename }: Module, client: ClientProcess): Compiled {
    let compiled = this.files.get(filename)
    if (compiled) return compiled
    const name = nameFrom(this.folder, filename)
    // A second copy of a bundled file would not share its state with the first.
    if (isOwnFile(name) && (Object.hasOwn(this.bundle.files, name) || !needsNoBundler(filename)))
      client.refuse('computed-import', { name })
    const text = readFileSync(filename, 'utf8').replace(/^\uFEFF?#!/, '//')
    const head = `function (${COMMON_JS_NAMES.join()})`
    const isPlain = !MAY_IMPORT.test(text) || (!DYNAMIC_IMPORT.test(text) && needsNoBundler(filename))
    compiled = compile(head, isPlain ? text : unwatched(() => asCommonJs(text, filename)), name)
    this.files.set(filename, compiled)
    return compiled
  }
}
