import { defineConfig } from 'vite'
import { programLibraries } from '../scripts/program-libraries.ts'
import { trackLines } from '../scripts/track-lines.ts'

// Bundled as the command line is, and outside the top `dist`, which is published.
export default defineConfig({
  plugins: [trackLines(), programLibraries()],
  ssr: { noExternal: ['valibot'] },
  build: {
    ssr: true,
    outDir: 'bench/dist',
    assetsDir: '',
    copyPublicDir: false,
    rolldownOptions: { input: ['bench/main.ts', 'bench/growth-process.ts'] },
  },
})
