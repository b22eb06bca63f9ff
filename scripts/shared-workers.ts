import type { Plugin, Rolldown } from 'vite'

const WORKER_URL = '?worker&url'
const PRELOAD_HELPER = '\0vite/preload-helper.js'
/** Vite's wrapper of `import()` expects a page. A worker has no `document` to preload with, and no `window`. */
const FOR_WORKERS = [
  ['deps && deps.length > 0', 'deps && deps.length > 0 && globalThis.document'],
  ['window.dispatchEvent', 'globalThis.dispatchEvent'],
] as const

/** Vite bundles each worker apart. As entries of the page's own bundle, they share its chunks and each other's. */
export function sharedWorkers(): Plugin {
  const entries: string[] = []
  return {
    name: 'faultline:shared-workers',
    apply: 'build',
    enforce: 'pre',
    load(id) {
      if (!id.endsWith(WORKER_URL)) return null
      const chunk = this.emitFile({ type: 'chunk', id: id.slice(0, -WORKER_URL.length) })
      entries.push(chunk)
      return `export default import.meta.ROLLUP_FILE_URL_${chunk}`
    },
    generateBundle(_, bundle) {
      const reached = new Set(entries.map((entry) => this.getFileName(entry)))
      for (const name of reached) {
        const { imports, dynamicImports, moduleIds } = bundle[name] as Rolldown.OutputChunk
        const forPage = moduleIds.find((id) => /\.(tsx|css)$|\/node_modules\/react/.test(id))
        if (forPage) this.error(`A worker would load ${name}, which holds ${forPage} and so needs a page.`)
        for (const imported of [...imports, ...dynamicImports]) reached.add(imported)
      }
    },
    transform: {
      filter: { id: /preload-helper/ },
      handler(source, id) {
        if (id !== PRELOAD_HELPER) return null
        let code = source
        for (const [before, after] of FOR_WORKERS) {
          if (!code.includes(before)) this.error(`Vite's preload helper no longer contains "${before}".`)
          code = code.replace(before, after)
        }
        return { code, map: null }
      },
    },
  }
}
