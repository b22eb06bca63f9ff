import react from '@vitejs/plugin-react'
import { playwright } from '@vitest/browser-playwright'
import { defineConfig } from 'vitest/config'
import { chromiumLaunchOptions } from './scripts/chromium.js'
import { trackLines } from './scripts/track-lines.ts'

const BROWSER_TESTS = 'src/**/*.browser.test.{ts,tsx}'
const REAL_TESTS = 'src/**/*.real.test.ts'

const project = (test) => ({ extends: true, test })

export default defineConfig({
  plugins: [trackLines(), react()],
  worker: { format: 'es', plugins: () => [trackLines()] },
  test: {
    testTimeout: 120_000,
    hookTimeout: 60_000,
    projects: [
      project({
        name: 'unit',
        maxWorkers: '100%',
        include: ['src/**/*.test.ts'],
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
    ],
  },
})
