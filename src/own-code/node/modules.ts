import { readFileSync } from 'node:fs'
import { createRequire, isBuiltin } from 'node:module'
import { basename, dirname, extname, join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { compileFunction } from 'node:vm'
import { ModuleNotFound } from '../problem.ts'

export const COMMON_JS_NAMES = ['exports', 'require', 'module', '__filename', '__dirname']

export interface Require {
  (specifier: string): unknown
  readonly resolve: (specifier: string, options?: { paths?: string[] }) => string
  readonly cache: Record<string, Module>
  /** No module is the program's main one, so code behind `require.main === module` stays idle. */
  readonly main: undefined
}

export class Module {
  readonly id: string
  readonly filename: string
  readonly path: string
  readonly require: Require
  /** Old code takes a module without one for the main one. */
  readonly parent = {}
  exports: unknown = {}
  loaded = false

  constructor(filename: string, require: Require) {
    this.id = this.filename = filename
    this.path = dirname(filename)
    this.require = require
  }

  /** Its `import.meta`. */
  get meta(): object {
    const { filename, path } = this
    const url = pathToFileURL(filename).href
    const resolveUrl = (specifier: string): string => {
      if (/^(\.{0,2}\/|[a-z]+:)/.test(specifier)) return new URL(specifier, url).href
      const found = resolve(specifier, filename)
      return found.startsWith('node:') ? found : pathToFileURL(found).href
    }
    return { url, filename, dirname: path, main: false, resolve: resolveUrl }
  }
}

/** What a process's modules need of it. */
export interface ModuleHost {
  /** One of Node's modules, without `node:`, or `faultline`. */
  moduleNamed(name: string): unknown
  /** Runs the code of `module.filename`. */
  evaluate(module: Module): void
}

/** Whether a file is CommonJS. Like Node, this tries it. */
export function needsNoBundler(file: string): boolean {
  if (/\.([cm]?ts|[jt]sx|mjs)$/i.test(file)) return false
  try {
    compileFunction(readFileSync(file, 'utf8'), COMMON_JS_NAMES)
    return true
  } catch {
    return false
  }
}

/** Every run loads the same modules, and asking the disk would cost more than the run. */
const resolved = new Map<string, Map<string, string>>()
const jsonTexts = new Map<string, string>()

/** As Node resolves. The stand-ins' names stay as they are, without `node:`, and the rest become paths. */
function resolve(specifier: string, from: string): string {
  let known = resolved.get(from)
  if (!known) resolved.set(from, (known = new Map()))
  let found = known.get(specifier)
  if (found === undefined) known.set(specifier, (found = lookUp(specifier, from)))
  if (found === '') throw new ModuleNotFound(specifier)
  return found
}

function lookUp(specifier: string, from: string): string {
  if (specifier === 'faultline' || isBuiltin(specifier)) return `node:${specifier.replace(/^node:/, '')}`
  try {
    return createRequire(from).resolve(specifier.startsWith('file:') ? fileURLToPath(specifier) : specifier)
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'MODULE_NOT_FOUND') return ''
    throw error
  }
}

function parseJson(file: string): unknown {
  if (!jsonTexts.has(file)) jsonTexts.set(file, readFileSync(file, 'utf8').replace(/^\uFEFF/, ''))
  return JSON.parse(jsonTexts.get(file)!)
}

/** One process's `require`, and its own copy of each module that it has asked for. */
export class Modules {
  private readonly host: ModuleHost
  private readonly cache = Object.create(null) as Record<string, Module>

  constructor(host: ModuleHost) {
    this.host = host
  }

  /** What the code of a file knows of itself. */
  at(filename: string): Module {
    const require = (specifier: string): unknown => this.load(resolve(specifier, filename))
    require.resolve = (specifier: string, options?: { paths?: string[] }): string =>
      options || isBuiltin(specifier)
        ? createRequire(filename).resolve(specifier, options)
        : resolve(specifier, filename)
    require.cache = this.cache
    require.main = undefined
    return new Module(filename, require)
  }

  private load(found: string): unknown {
    const cached = this.cache[found]
    if (cached) return cached.exports
    if (found.startsWith('node:')) return this.host.moduleNamed(found.slice('node:'.length))
    const extension = extname(found)
    // Native code would have real threads, clocks and sockets. Packages fall back on JavaScript when it is missing.
    if (extension === '.node') throw new ModuleNotFound(basename(found))
    const module = (this.cache[found] = this.at(found))
    try {
      if (extension === '.json') module.exports = parseJson(found)
      else this.host.evaluate(module)
      module.loaded = true
    } finally {
      if (!module.loaded) delete this.cache[found]
    }
    return module.exports
  }

  /** Node's own `createRequire` would load modules outside the simulation. */
  nodeModule(): object {
    const requireAt = (from: string | URL): Require => {
      const path = String(from).startsWith('file:') ? fileURLToPath(from) : String(from)
      return this.at(/[/\\]$/.test(path) ? join(path, 'index.js') : path).require
    }
    const { builtinModules } = createRequire(import.meta.url)('node:module') as { builtinModules: string[] }
    const standIn = { builtinModules, isBuiltin, createRequire: requireAt }
    return { ...standIn, Module: standIn }
  }
}
