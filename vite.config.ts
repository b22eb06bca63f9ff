import { readFileSync } from 'node:fs'
import react from '@vitejs/plugin-react'
import { defineConfig, type Plugin } from 'vite'
import { catalogueCards } from './scripts/catalogue-cards.ts'
import { course } from './scripts/course.ts'
import { embedSize, workerSize } from './scripts/embed-size.ts'
import { linkPreview } from './scripts/link-preview.ts'
import { programLibraries } from './scripts/program-libraries.ts'
import { sandboxScript } from './scripts/sandbox-script.ts'
import { trackLines } from './scripts/track-lines.ts'

// Side by side, with no folder of chunks, since one finds the other by a relative path.
const CLI_ENTRIES = [
  'src/cli/main.ts',
  'src/cli/validation/validator-process.ts',
  'src/cli/explore-thread.ts',
  'src/own-code/node/watchdog-thread.ts',
]
const LICENSES = { fileName: 'licenses.md' }
/** With what it imports. */
const SUCRASE = ['sucrase', 'lines-and-columns', 'ts-interface-checker', /^@jridgewell\//]

/** Adds what bundling the Lua engine leaves out: the notices of the code in its binary, and the file that Node loads by path. */
function engineFiles(): Plugin {
  return {
    name: 'faultline:engine-files',
    generateBundle() {
      const copy = (path: string, fileName: string): void => {
        const source = readFileSync(new URL(`node_modules/lua-redis-wasm/${path}`, import.meta.url))
        this.emitFile({ type: 'asset', fileName, source })
      }
      copy('THIRD_PARTY_NOTICES.md', 'licenses-engine.md')
      if (this.environment.config.build.ssr) copy('dist/redis_lua.mjs', 'redis_lua.mjs')
    },
  }
}

/**
 * WebKit runs a worker's entry a second time if a lazy chunk imports it, and the two copies then disagree. So an entry
 * exports nothing, and what it shares gets a chunk of its own. Vite overrides this option unless a plugin sets it.
 */
function privateEntry(): Plugin {
  return {
    name: 'faultline:private-entry',
    options: (options) => ({ ...options, preserveEntrySignatures: 'strict' }),
  }
}

// `vite build` makes the static site, and `vite build --ssr` the command line.
export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  plugins: [
    trackLines(),
    programLibraries(),
    sandboxScript(),
    !isSsrBuild && embedSize(),
    react(),
    catalogueCards(),
    course(),
    engineFiles(),
    linkPreview(process.env.FAULTLINE_SITE_URL),
  ],
  // The Lua engine's loader imports `node:module` only when it finds itself in Node.
  worker: {
    format: 'es',
    plugins: () => [trackLines(), programLibraries(), privateEntry(), workerSize()],
    rolldownOptions: {
      external: ['node:module'],
      // A worker needs all of this before it starts, and one chunk is far smaller than those that each lazy import would cut it into.
      output: {
        codeSplitting: {
          groups: [{ name: 'core', tags: ['$initial'], test: (id) => !id.endsWith('worker.ts') }],
        },
      },
    },
  },
  ssr: { noExternal: ['valibot', 'lua-redis-wasm', ...SUCRASE] },
  server: { host: '127.0.0.1' },
  build: isSsrBuild
    ? {
        outDir: 'dist/cli',
        license: LICENSES,
        assetsDir: '',
        copyPublicDir: false,
        rolldownOptions: { input: CLI_ENTRIES },
      }
    : // Most of the build's time is the cards' runs, by design.
      {
        outDir: 'dist/site',
        license: LICENSES,
        // The sandbox's script cannot be split.
        chunkSizeWarningLimit: 1500,
        rolldownOptions: { checks: { pluginTimings: false } },
      },
}))
