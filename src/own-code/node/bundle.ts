import { lstatSync, readFileSync, realpathSync } from 'node:fs'
import { createRequire, isBuiltin } from 'node:module'
import { basename, dirname, extname, relative, sep } from 'node:path'
import type * as Esbuild from 'esbuild'
import type { BuildFailure, BuildOptions, Loader, Plugin } from 'esbuild'
import type { Files } from '../own-source.ts'
import { CodeProblem } from '../problem.ts'
import { FAULTLINE_EXPORTS } from '../process/globals.ts'
import { buildProblem } from './build-problem.ts'
import { needsNoBundler } from './modules.ts'

/**
 * A user's own files and the ES modules that they import, as plain data that another thread or process can run.
 * Packages in CommonJS stay on disk, since they run as they are.
 */
export interface Bundle {
  /** The file, as its user named it. */
  readonly path: string
  /** Where that file really is. */
  readonly file: string
  /** Every file whose code is in `text`, from the folder of `file`. */
  readonly inputs: readonly string[]
  /** The text of those that are the user's own. */
  readonly files: Files
  /** The body of an async function. It reaches other modules by `__moduleAt`, and gives the file's exports to `__export`. */
  readonly text: string
  readonly sourceMap: string
}

const MOST_MB = 32
const LOADERS: Record<string, Loader> = {
  '.ts': 'ts',
  '.mts': 'ts',
  '.cts': 'ts',
  '.tsx': 'tsx',
  '.jsx': 'jsx',
}
const USES_OWN_PLACE = /__dirname|__filename|import\s*\.\s*meta|require\s*\.\s*(resolve|main|cache)/
/** The bundler's own `module` has only `exports`. */
const USES_MODULE = /\bmodule\s*\.\s*(parent|filename)\b/
const STRICT = /^(?:\s|(?:\/\/|#!).*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*['"]use strict['"]/

const AS_NODE_LOADS = {
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: `node${process.versions.node}`,
  mainFields: ['main'],
  conditions: ['module-sync'],
  keepNames: true,
  treeShaking: false,
  ignoreAnnotations: true,
  // An `import()` of a computed name becomes a `require`, which cannot reach past the stand-ins.
  supported: { 'dynamic-import': false },
  define: {
    __dirname: '__here.path',
    __filename: '__here.filename',
    'import.meta': '__here.meta',
    'require.resolve': '__here.require.resolve',
    'require.main': '__here.require.main',
    'require.cache': '__here.require.cache',
  },
} satisfies BuildOptions

/** Commands that load no code need not wait for it to load. */
function esbuild(): typeof Esbuild {
  return createRequire(import.meta.url)('esbuild') as typeof Esbuild
}

/** A file's name in stacks and traces, which must be the same wherever the project is. */
export function nameFrom(folder: string, file: string): string {
  return relative(folder, file).replaceAll(sep, '/')
}

/** Takes a name from `nameFrom`. */
export function isOwnFile(name: string): boolean {
  return !/(^|\/)node_modules\//.test(name)
}

function requiring(specifier: string, from: string): { contents: string } {
  return {
    contents: `module.exports = __moduleAt(${JSON.stringify(from)}).require(${JSON.stringify(specifier)})`,
  }
}

/** Leaves to the running process Node's modules, `faultline`, and what a `require` may find missing. */
function leftToProcess(entry: string): Plugin {
  return {
    name: 'left-to-process',
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, async ({ path, kind, importer, resolveDir, pluginData }) => {
        if (path === 'faultline' || isBuiltin(path)) return { path, namespace: 'process', pluginData: entry }
        if (pluginData === 'probe' || (kind !== 'require-call' && kind !== 'dynamic-import')) return undefined
        const { errors } = await bundler.resolve(path, { kind, importer, resolveDir, pluginData: 'probe' })
        if (errors.length === 0) return undefined
        const suffix = `?${nameFrom(dirname(entry), importer)}`
        return { path, suffix, namespace: 'process', pluginData: importer }
      })
      // With names, so that a misspelt import has a line.
      bundler.onLoad({ filter: /^faultline$/, namespace: 'process' }, () => ({
        contents: `export const { ${FAULTLINE_EXPORTS.join()} } = __moduleAt(${JSON.stringify(entry)}).require('faultline')`,
      }))
      bundler.onLoad({ filter: /./, namespace: 'process' }, ({ path, pluginData }) =>
        requiring(path, pluginData as string),
      )
    },
  }
}

/** What this adds is all on the first line, so that every line keeps its number. */
function knowingItsPlace(text: string, path: string): string {
  const usesModule = USES_MODULE.test(text)
  if (!usesModule && !USES_OWN_PLACE.test(text)) return text
  return [
    STRICT.test(text) ? '"use strict";' : '',
    `var __here = __moduleAt(${JSON.stringify(path)});`,
    usesModule ? 'try { module.parent ??= __here.parent; module.filename ??= __here.filename } catch {}' : '',
    text.replace(/^#!/, '//'),
  ].join('')
}

/** `files` gains the user's own, but for those that are to stay `onDisk`. */
function sources(entry: string, files: Record<string, string>, onDisk: readonly string[]): Plugin {
  return {
    name: 'sources',
    setup(bundler) {
      bundler.onLoad({ filter: /\.([cm]?[jt]s|[jt]sx|node)$/i, namespace: 'file' }, async ({ path }) => {
        const name = nameFrom(dirname(entry), path)
        const extension = extname(path).toLowerCase()
        const mayStay = !isOwnFile(name) || onDisk.includes(name)
        if (extension === '.node' || (mayStay && needsNoBundler(path))) return requiring(path, entry)
        let contents = readFileSync(path, 'utf8').replace(/^\uFEFF/, '')
        if (isOwnFile(name)) {
          files[name] = contents
          contents = (await import('../instrument.ts')).instrument(contents, name)
        }
        return { contents: knowingItsPlace(contents, path), loader: LOADERS[extension] ?? 'js' }
      })
    },
  }
}

function realFileAt(path: string): string {
  try {
    // Reading is the one test that also tells of a folder, or of a lack of rights.
    readFileSync(path)
    return realpathSync(path)
  } catch (error) {
    throw new CodeProblem('no-file', { cause: (error as Error).message.split(',')[0]! }, { file: path })
  }
}

/** Throws a `CodeProblem`. */
export async function bundleFile(typed: string, onDisk: readonly string[] = []): Promise<Bundle> {
  const file = realFileAt(typed)
  // A message's places are beside the file, and not beside a link to it.
  const path = lstatSync(typed).isSymbolicLink() ? relative('', file) : typed
  const folder = dirname(file)
  const files: Record<string, string> = {}
  const built = await esbuild()
    .build({
      ...AS_NODE_LOADS,
      stdin: { contents: `import * as all from ${JSON.stringify(file)}; __export(all)`, resolveDir: folder },
      absWorkingDir: folder,
      write: false,
      metafile: true,
      outfile: 'bundle.js',
      sourcemap: 'external',
      sourcesContent: false,
      logLevel: 'silent',
      plugins: [leftToProcess(file), sources(file, files, onDisk)],
    })
    .catch((error: Partial<BuildFailure>) => {
      if (!error.errors?.[0]) throw error
      return error.errors[0]
    })
  if ('text' in built) {
    // Node runs CommonJS with `with`, or with a variable called `package`, and no bundle can hold that.
    const name = built.text.includes('"esm" output format') ? built.location?.file : undefined
    if (name === undefined || onDisk.includes(name)) throw buildProblem(built, path)
    return bundleFile(typed, [...onDisk, name])
  }
  const { outputFiles, metafile } = built
  const [sourceMap, code] = outputFiles.map((output) => output.text) as [string, string]
  if (code.length > MOST_MB * 2 ** 20) throw new CodeProblem('too-large', { limit: MOST_MB }, { file: path })
  const inputs = Object.keys(metafile.inputs).filter((name) => !/^(process:|<stdin>)/.test(name))
  // A function in strict code cannot leave strict mode, so one sloppy file makes the ES modules beside it lenient too.
  const isSloppy = Object.entries(files).some(
    ([name, text]) => /\.c?js$/i.test(name) && metafile.inputs[name]?.format === 'cjs' && !STRICT.test(text),
  )
  return { path, file, inputs, files, text: `${isSloppy ? '' : '"use strict";'}${code}`, sourceMap }
}

/** For a package's file that `require` meets while the code runs, and that is an ES module or has an `import()`. */
export function asCommonJs(text: string, file: string): string {
  const { supported } = AS_NODE_LOADS
  const define = { 'import.meta': 'module.meta' }
  const options = { format: 'cjs', platform: 'node', keepNames: true, supported, define } as const
  return esbuild().transformSync(text, { ...options, sourcefile: basename(file) }).code
}
