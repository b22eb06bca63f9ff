import { defineConfig } from '@playwright/test'
import { chromiumLaunchOptions } from './scripts/chromium.js'

const port = process.env.FAULTLINE_E2E_PORT ?? '4719'
const baseURL = `http://127.0.0.1:${port}/`

// The tests run on the built site and command line: `npm run build` comes first.
export default defineConfig({
  testDir: 'e2e',
  fullyParallel: true,
  workers: 2,
  reporter: 'list',
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: {
    baseURL,
    locale: 'en-US',
    viewport: { width: 1400, height: 900 },
    launchOptions: chromiumLaunchOptions(),
  },
  webServer: { command: `node bin/faultline.js serve --port ${port}`, url: baseURL },
})
