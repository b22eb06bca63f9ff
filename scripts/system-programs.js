import { existsSync } from 'node:fs'
import { chromium } from 'playwright'
import which from 'which'
import { findChromium } from './chromium.js'
import { step } from './steps.js'

const isOnPath = (name) => which.sync(name, { nothrow: true }) !== null

/** By the name of Debian's package. */
const PROGRAMS = {
  'redis-server': {
    isPresent: () => isOnPath(process.env.FAULTLINE_REDIS_SERVER ?? 'redis-server'),
    elsewhere: process.platform === 'darwin' ? 'brew install redis' : 'sudo dnf install redis',
  },
  'chromium-headless-shell': {
    isPresent: () => existsSync(findChromium() ?? chromium.executablePath()),
    elsewhere: 'npx playwright install chromium',
  },
  'firefox-esr': { isPresent: () => isOnPath('firefox-esr') || isOnPath('firefox') },
  'webkit2gtk-driver': { isPresent: () => isOnPath('WebKitWebDriver') },
  xvfb: { isPresent: () => isOnPath('xvfb-run') },
  xauth: { isPresent: () => isOnPath('xauth') },
}

/** As root on Debian, installs what the tests need. Anywhere else, says how to, and stops: no test is skipped. */
export function requirePrograms(...wanted) {
  const missing = wanted.filter((name) => !PROGRAMS[name].isPresent())
  if (missing.length === 0) return
  const names = missing.join(' ')
  const hasApt = isOnPath('apt-get')
  if (hasApt && process.getuid?.() === 0) {
    step('apt-get update -qq')
    return step(`DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends ${names}`)
  }
  const command = hasApt
    ? `sudo apt-get install ${names}`
    : missing.map((name) => PROGRAMS[name].elsewhere ?? `# Install your system's ${name}.`).join('\n  ')
  console.error(`\nThe tests need: ${names}. Run this, then the tests again:\n\n  ${command}\n`)
  process.exit(1)
}
