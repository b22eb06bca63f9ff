import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'
import { catalogueCards } from './scripts/catalogue-cards.ts'
import { trackLines } from './scripts/track-lines.ts'

// Side by side, with no folder of chunks, since one finds the other by a relative path.
const CLI_ENTRIES = ['src/cli/main.ts', 'src/cli/validator-process.ts', 'src/cli/explore-thread.ts']

// `vite build` makes the static site, and `vite build --ssr` the command line.
export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  plugins: [trackLines(), react(), catalogueCards()],
  worker: { format: 'es', plugins: () => [trackLines()] },
  ssr: { noExternal: ['valibot'] },
  server: { host: '127.0.0.1' },
  build: isSsrBuild
    ? { outDir: 'dist/cli', assetsDir: '', copyPublicDir: false, rolldownOptions: { input: CLI_ENTRIES } }
    : // Most of the build's time is the cards' runs, by design.
      { outDir: 'dist/site', rolldownOptions: { checks: { pluginTimings: false } } },
}))
