import type { EventEmitter } from 'events'
import type { Scenario } from '../../scenario/scenario.ts'
import { REPORTER, type Code, type Place } from '../code.ts'
import { fileNameOf } from '../own-source.ts'
import { quickGlobalsOf, scopedSource, type Compiled, type Members } from '../process/globals.ts'
import type { ClientProcess } from '../process/process.ts'
import { settledInTurn } from '../process/services.ts'
import { codedError } from '../process/tcp.ts'
import { readOutline } from '../read-outline.ts'
import { ownCodeScenario } from '../scenario.ts'
import { checkSettings } from './check-settings.ts'
import { compileProgram, importValues, syntaxProblem } from './compile.ts'
import { isAllowed, PACKAGES, PROGRAM_FILE, type LibraryLoader } from './imports.ts'
import { librariesOf } from './read-imports.ts'
import { assertionPlaces, NODE_FACTS, StandIns, type Polyfills } from './stand-ins.ts'
import { nextTick, takeTurn } from './turns.ts'

interface Module {
  exports: unknown
  /** A library's text sets this to its package.json. */
  manifest?: string
}

interface WebKitError extends Error {
  /** Of the innermost frame. */
  line: number
  sourceURL: string
}

/** More than any library has. WebKit names no script that `eval` made, so a program's lines are told by their size. */
const BLANK_LINES = 20_000
const SCRIPT_NAME = 'faultline-program'
const FRAME = new RegExp(`${SCRIPT_NAME}:(\\d+):\\d+\\)?$`, 'm')

/** `name` is the script's in stacks. */
function evaluate(source: string, name: string): unknown {
  // oxlint-disable-next-line no-eval -- `Function` would add lines, as many as each engine likes.
  return (0, eval)(`${source}\n//# sourceURL=${name}`)
}

function polyfillsFrom(text: string): Polyfills {
  const module: Module = { exports: {} }
  const process = { ...NODE_FACTS, env: {}, nextTick, emitWarning() {} }
  const console = { warn() {}, error() {} }
  const run = evaluate(`(module, process, console, global) => {${text}\n}`, 'node') as (
    ...args: unknown[]
  ) => void
  run(module, process, console, globalThis)
  return module.exports as Polyfills
}

/** As a bundler reads it, whether the program is an ES module or CommonJS. */
function defaultExportOf({ exports }: Module, given: Members): unknown {
  const isModule =
    (Object(exports) as Members).__esModule || (exports === given && Object.keys(given).length === 0)
  return isModule ? (exports as Members).default : exports
}

/** Runs a program on any JavaScript engine. Its text and its libraries are compiled once, and each process calls them anew. */
class PortableCode implements Code {
  readonly path: string
  readonly name: string
  private readonly main: Compiled
  private readonly packages = new Map<string, Compiled>()
  private readonly polyfills: Polyfills
  private readonly monitors = new WeakMap<object, (error: unknown) => void>()

  constructor(path: string, body: string, { node, ...packages }: Record<string, string>) {
    this.path = path
    this.name = fileNameOf(path)
    const head = `(exports, require, module, ${REPORTER}) => async function ()`
    try {
      this.main = evaluate('\n'.repeat(BLANK_LINES) + scopedSource(head, body), SCRIPT_NAME) as Compiled
    } catch (error) {
      throw error instanceof SyntaxError ? syntaxProblem(error, path) : error
    }
    for (const [name, text] of Object.entries(packages))
      this.packages.set(name, evaluate(scopedSource('function (require, module)', text), name) as Compiled)
    this.polyfills = polyfillsFrom(node!)
    this.monitorErrors(this.polyfills.events.prototype)
  }

  async load(client: ClientProcess): Promise<unknown> {
    const { global, moduleNamed } = new StandIns(client, this.polyfills)
    const globals = [global, ...Object.values(quickGlobalsOf(global))]
    const builtIn = (specifier: string): unknown => moduleNamed(specifier.replace(/^node:/, ''))
    const loaded = new Map<string, Module>()
    const loadPackage = (name: string): unknown => {
      if (loaded.has(name)) return loaded.get(name)!.exports
      const compiled = this.packages.get(name) ?? client.refuse('computed-import', { name })
      const module: Module = { exports: {} }
      loaded.set(name, module)
      // The one file that any of them reads is ioredis's own package.json.
      const fs = { promises: { readFile: () => settledInTurn(client, Promise.resolve(module.manifest)) } }
      compiled(...globals)((specifier: string) => (specifier === 'fs' ? fs : builtIn(specifier)), module)
      return module.exports
    }
    const require = (specifier: string): unknown => {
      if (!isAllowed(specifier)) client.refuse('program-import', importValues(specifier, this.name))
      return PACKAGES.some((name) => name === specifier) ? loadPackage(specifier) : builtIn(specifier)
    }
    const exports = {}
    const module = { exports }
    const run = this.main(...globals)(exports, require, module, client.calls) as () => Promise<void>
    await run.call(exports)
    return defaultExportOf(module, exports)
  }

  readonly turn: Code['turn'] = (_, work, onUncaught) => takeTurn(work, onUncaught)

  /** The stand-ins refuse what would call back outside a turn, as it begins. */
  watching<Result>(work: () => Promise<Result>): Promise<Result> {
    return work()
  }

  portable(text: string): string {
    return text
  }

  placeOf(error: unknown): Place | undefined {
    const { stack, line: innermost, sourceURL } = Object(error) as Partial<WebKitError>
    const line = Number(FRAME.exec(String(stack))?.[1] ?? (sourceURL ? 0 : innermost)) - BLANK_LINES - 1
    return line > 0 ? { file: this.name, line } : assertionPlaces.get(error as object)
  }

  watchErrors(value: object, onError: (error: unknown) => void): boolean {
    // Some classes copy its methods, and do not extend it.
    const { events } = this.polyfills
    const { emit } = Object(Object.getPrototypeOf(value)) as { emit?: unknown }
    if (!(value instanceof events) && emit !== Reflect.get(events.prototype, 'emit')) return false
    this.monitors.set(value, onError)
    return true
  }

  /** The polyfill has no `errorMonitor`, and does not say what an `error` event held if that was no Error. */
  private monitorErrors(prototype: EventEmitter): void {
    const { monitors, polyfills } = this
    const emit = Reflect.get(prototype, 'emit')
    prototype.emit = function (name, ...values: unknown[]) {
      if (name !== 'error') return emit.call(this, name, ...values)
      const [context] = values
      monitors.get(this)?.(context)
      if (context instanceof Error || this.listenerCount(name) > 0) return emit.call(this, name, ...values)
      const error = codedError('ERR_UNHANDLED_ERROR', `Unhandled error. (${polyfills.util.inspect(context)})`)
      throw Object.assign(error, { context })
    }
  }
}

/** As `loadProgram`, for a thread that can fetch nothing. `loadLibrary` is asked for those that `librariesOf` lists. */
export async function loadProgramWith(
  loadLibrary: LibraryLoader,
  text: string,
  name = PROGRAM_FILE,
): Promise<Scenario> {
  const body = compileProgram(text, fileNameOf(name))
  const libraries = await Promise.all(
    librariesOf(text, name).map(async (library) => [library, await loadLibrary(library)] as const),
  )
  const code = new PortableCode(name, body, Object.fromEntries(libraries))
  const ownCode = await readOutline(code, text)
  checkSettings(ownCode, text)
  const files = { [code.name]: text }
  return { ...ownCodeScenario(ownCode, code, files), source: { ownCode, files, isProgram: true } }
}
