import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { build, type BuildOptions } from 'esbuild'
import type { Plugin } from 'vite'
import { PACKAGES } from '../src/own-code/portable/imports.ts'

const PREFIX = 'virtual:program-library/'
const ROOT = fileURLToPath(new URL('..', import.meta.url))

interface Bundled {
  readonly text: string
  /** Those of the packages whose code is in the text. */
  readonly folders: readonly string[]
}

function manifestIn(folder: string): { name: string; version: string; license: string } {
  return JSON.parse(readFileSync(join(ROOT, folder, 'package.json'), 'utf8')) as ReturnType<typeof manifestIn>
}

function polyfillOptions(): BuildOptions {
  return {
    entryPoints: ['src/own-code/portable/polyfills.cjs'],
    platform: 'browser',
    plugins: [
      {
        name: 'given-globals',
        setup(bundler) {
          // Their stand-ins for these would use real timers, and look for a window.
          const given: Record<string, string> = { 'process/': 'process', 'abort-controller': 'globalThis' }
          bundler.onResolve({ filter: /^(process\/|abort-controller)$/ }, ({ path }) => ({
            path,
            namespace: 'given',
          }))
          bundler.onLoad({ filter: /./, namespace: 'given' }, ({ path }) => ({
            contents: `module.exports = ${given[path]}`,
          }))
        },
      },
    ],
  }
}

/** The package as Node would load it. Its `require`s of Node's modules are left to the process. */
function packageOptions(name: string): BuildOptions {
  const { version } = manifestIn(`node_modules/${name}`)
  return {
    stdin: { contents: `module.exports = require('${name}')`, resolveDir: ROOT },
    platform: 'node',
    // Its build for Node wants a terminal.
    alias: { debug: 'debug/src/browser.js' },
    define: { __dirname: JSON.stringify(`/node_modules/${name}`) },
    banner: { js: `module.manifest = ${JSON.stringify(JSON.stringify({ name, version }))};` },
  }
}

async function bundle(name: string): Promise<Bundled> {
  const { outputFiles, metafile } = await build({
    ...(name === 'node' ? polyfillOptions() : packageOptions(name)),
    absWorkingDir: ROOT,
    bundle: true,
    format: 'cjs',
    target: 'es2022',
    supported: { 'dynamic-import': false },
    // Names stay, since errors are called after their classes.
    minifyWhitespace: true,
    legalComments: 'none',
    write: false,
    metafile: true,
    logLevel: 'error',
  })
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => /^(?:node_modules\/.*)?node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  )
  return { text: outputFiles[0]!.text, folders }
}

const bundles = new Map<string, Promise<Bundled>>()

function bundled(name: string): Promise<Bundled> {
  if (!bundles.has(name)) bundles.set(name, bundle(name))
  return bundles.get(name)!
}

function noticeOf(folder: string): string {
  const { name, version, license } = manifestIn(folder)
  const files = readdirSync(join(ROOT, folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file))
  const texts = files.map((file) => readFileSync(join(ROOT, folder, file), 'utf8').trim())
  return [`## ${name} - ${version} (${license})`, ...texts].join('\n\n')
}

/** Serves each library that a program may use as a module whose default export is its text, and adds their licences to a build. */
export function programLibraries(): Plugin {
  return {
    name: 'faultline:program-libraries',
    resolveId: (id) => (id.startsWith(PREFIX) ? `\0${id}` : null),
    async load(id) {
      if (!id.startsWith(`\0${PREFIX}`)) return null
      const { text } = await bundled(id.slice(PREFIX.length + 1))
      return { code: `export default ${JSON.stringify(text)}`, map: { mappings: '' } }
    },
    async generateBundle() {
      if (this.environment.config.isWorker) return
      const all = await Promise.all(['node', ...PACKAGES].map(bundled))
      const notices = [...new Set(all.flatMap(({ folders }) => folders))].sort().map(noticeOf)
      const source = `${['# Licenses of the libraries that programs use', ...notices].join('\n\n')}\n`
      this.emitFile({ type: 'asset', fileName: 'licenses-programs.md', source })
    },
  }
}
