import { readFileSync } from 'node:fs'
import type { Plugin } from 'vite'

/** Vite's list of licences sees neither into a worker nor into Lua's binary. */
const NOTICES = [
  'lua-redis-wasm/LICENSE',
  'lua-redis-wasm/THIRD_PARTY_NOTICES.md',
  'tinyqueue/LICENSE',
]

const read = (path: string): string =>
  readFileSync(new URL(`../node_modules/${path}`, import.meta.url), 'utf8')

/** Adds what bundling the engine leaves out: its packages' notices, and the file that Lua loads by path in Node. */
export function engineFiles(): Plugin {
  return {
    name: 'faultline:engine-files',
    generateBundle() {
      const emit = (fileName: string, source: string) => this.emitFile({ type: 'asset', fileName, source })
      emit('licenses-engine.md', NOTICES.map((path) => `# ${path}\n\n${read(path)}`).join('\n'))
      if (this.environment.config.build.ssr) emit('redis_lua.mjs', read('lua-redis-wasm/dist/redis_lua.mjs'))
    },
  }
}
