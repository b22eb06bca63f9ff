import { readdirSync, readFileSync } from 'node:fs'
import react from '@vitejs/plugin-react'
import { playwright } from '@vitest/browser-playwright'
import { defineConfig } from 'vitest/config'
import { BaseSequencer } from 'vitest/node'
import { chromiumLaunchOptions } from './scripts/chromium.js'
import { plainExports } from './scripts/plain-exports.ts'
import { course } from './scripts/course.ts'
import { programLibraries } from './scripts/program-libraries.ts'
import { sandboxScript } from './scripts/sandbox-script.ts'
import { trackLines } from './scripts/track-lines.ts'

const BROWSER_TESTS = 'src/**/*.browser.test.{ts,tsx}'
const REAL_TESTS = 'src/**/*.real.test.ts'

// The other unit tests share their modules, and would see each other's mocks.
const MOCKING_TESTS = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .map((path) => `src/${path}`)
  .filter(
    (path) => path.endsWith('.test.ts') && /\bvi\.\w*(mock|spy|stub|fake)/i.test(readFileSync(path, 'utf8')),
  )

const RUNS_WHOLE_SCENARIOS = /\/src\/(catalogue|explore|validate)\/|guarantees/

/** With no earlier timings Vitest starts the largest files first, which leaves the short, slow ones to one core at the end. */
class SlowFirst extends BaseSequencer {
  async sort(files) {
    const isSlow = ({ moduleId }) => Number(RUNS_WHOLE_SCENARIOS.test(moduleId))
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a))
  }
}

const project = ({ plugins = [], ...test }) => ({ extends: true, plugins, test })

export default defineConfig({
  plugins: [trackLines(), programLibraries(), sandboxScript(), course(), react()],
  worker: { format: 'es', plugins: () => [trackLines(), programLibraries()] },
  // Vite does not scan workers, and a package that it finds late fails the worker that is loading.
  optimizeDeps: { include: ['@babel/parser', 'buffer', 'lua-redis-wasm', 'sucrase', 'valibot'] },
  test: {
    testTimeout: 120_000,
    hookTimeout: 60_000,
    sequence: { sequencer: SlowFirst },
    projects: [
      project({
        name: 'unit',
        plugins: [plainExports()],
        maxWorkers: '100%',
        isolate: false,
        include: ['src/**/*.test.ts', 'scripts/*.test.ts'],
        exclude: [BROWSER_TESTS, REAL_TESTS, ...MOCKING_TESTS],
      }),
      project({
        name: 'unit-mocks',
        maxWorkers: '100%',
        include: MOCKING_TESTS,
        exclude: [BROWSER_TESTS, REAL_TESTS],
      }),
      project({
        name: 'browser',
        include: [BROWSER_TESTS],
        browser: {
          enabled: true,
          headless: true,
          screenshotFailures: false,
          provider: playwright({ launchOptions: chromiumLaunchOptions() }),
          instances: [{ browser: 'chromium' }],
        },
      }),
      // Real servers keep real time, so these files do not compete for the cores. Tests that mostly sleep run together.
      project({ name: 'real', include: [REAL_TESTS], fileParallelism: false, maxConcurrency: 8 }),
      project({ name: 'package', include: ['scripts/package.test.js'], hookTimeout: 600_000 }),
    ],
  },
})
