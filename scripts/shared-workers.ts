import type { Plugin } from 'vite'

const WORKER_URL = '?worker&url'
const PRELOAD_HELPER = '\0vite/preload-helper.js'
/** Vite's wrapper of `import()` expects a page. A worker has no `document` to preload with, and no `window`. */
const FOR_WORKERS = [
  ['deps && deps.length > 0', 'deps && deps.length > 0 && globalThis.document'],
  ['window.dispatchEvent', 'globalThis.dispatchEvent'],
] as const

/** Vite bundles each worker apart. As entries of the page's own bundle, they share its chunks and each other's. */
export function sharedWorkers(): Plugin {
  return {
    name: 'faultline:shared-workers',
    apply: 'build',
    enforce: 'pre',
    load(id) {
      if (!id.endsWith(WORKER_URL)) return null
      const chunk = this.emitFile({ type: 'chunk', id: id.slice(0, -WORKER_URL.length) })
      return `export default import.meta.ROLLUP_FILE_URL_${chunk}`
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
