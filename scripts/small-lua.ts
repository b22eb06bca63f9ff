import { resolve } from 'node:path'
import type { Plugin } from 'vite'

/** Gives the site's Lua engine a small loader in place of Emscripten's. */
export function smallLua(): Plugin {
  return {
    name: 'faultline:small-lua',
    apply: 'build',
    enforce: 'pre',
    resolveId: { filter: { id: /^\.\/redis_lua\.mjs$/ }, handler: () => resolve('src/redis/lua/glue.ts') },
    // The package names its loader as an asset too, in a function that nothing calls.
    generateBundle(_, bundle) {
      for (const file of Object.keys(bundle)) if (/redis_lua-.*\.mjs$/.test(file)) delete bundle[file]
    },
  }
}
