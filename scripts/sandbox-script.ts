import { fileURLToPath } from 'node:url'
import { build, type Plugin, type Rolldown } from 'vite'

// Without the slash, its file's name would begin with an underscore, which some hosts do not serve.
const MODULE = 'virtual:program/sandbox-script'
const LICENSES = 'licenses-sandbox.md'
const ENTRY = fileURLToPath(new URL('../src/ui/sandbox/inside/worker.ts', import.meta.url))

/** A sandbox can load nothing, so its worker is one script, which the page imports as text and hands in. */
export function sandboxScript(): Plugin {
  return {
    name: 'faultline:sandbox-script',
    resolveId: (id) => (id === MODULE ? `\0${MODULE}` : undefined),
    async load(id) {
      if (id !== `\0${MODULE}`) return undefined
      const built = await build({
        configFile: false,
        logLevel: 'error',
        publicDir: false,
        mode: 'sandbox',
        // The Lua engine's loader is given its binary, and only needs an address that parses.
        define: { 'import.meta.url': '"file:///"' },
        build: {
          write: false,
          license: { fileName: LICENSES },
          modulePreload: false,
          rolldownOptions: {
            input: ENTRY,
            external: ['node:module'],
            // The Lua engine keeps this global, which a program is denied.
            output: { format: 'iife', postBanner: '{const { WebAssembly } = self;', postFooter: '}' },
          },
        },
      })
      const [{ code, moduleIds }, ...assets] = (built as Rolldown.RolldownOutput).output
      const { source } = assets.find(({ fileName }) => fileName === LICENSES) as Rolldown.OutputAsset
      if (this.environment.mode === 'build') this.emitFile({ type: 'asset', fileName: LICENSES, source })
      for (const file of moduleIds) if (/^[^\0?]*\/src\/[^?]*$/.test(file)) this.addWatchFile(file)
      return `export default ${JSON.stringify(code)}`
    },
  }
}
