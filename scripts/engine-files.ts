import { readFileSync } from 'node:fs'
import type { Plugin } from 'vite'

const read = (path: string): string =>
  readFileSync(new URL(`../node_modules/lua-redis-wasm/${path}`, import.meta.url), 'utf8')

/** Adds what bundling the Lua engine leaves out: the notices of the code in its binary, and the file that Node loads by path. */
export function engineFiles(): Plugin {
  return {
    name: 'faultline:engine-files',
    generateBundle() {
      const emit = (fileName: string, source: string) => this.emitFile({ type: 'asset', fileName, source })
      emit('licenses-engine.md', read('THIRD_PARTY_NOTICES.md'))
      if (this.environment.config.build.ssr) emit('redis_lua.mjs', read('dist/redis_lua.mjs'))
    },
  }
}
