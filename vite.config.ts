import react from '@vitejs/plugin-react'
import { defineConfig } from 'vite'
import { catalogueCards } from './scripts/catalogue-cards.ts'
import { trackLines } from './scripts/track-lines.ts'

// `vite build` makes the static site, and `vite build --ssr` the command line.
export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  plugins: [trackLines(), react(), catalogueCards()],
  worker: { format: 'es', plugins: () => [trackLines()] },
  server: { host: '127.0.0.1' },
  build: isSsrBuild
    ? { outDir: 'dist/cli', copyPublicDir: false, rolldownOptions: { input: 'src/cli/main.ts' } }
    : // Most of the build's time is the cards' runs, by design.
      { outDir: 'dist/site', rolldownOptions: { checks: { pluginTimings: false } } },
}))
