import { existsSync } from 'node:fs'
import { chromium } from 'playwright'
import which from 'which'
import { findChromium } from './chromium.js'
import { step } from './steps.js'

const isOnPath = (name) => which.sync(name, { nothrow: true }) !== null

const PROGRAMS = [
  {
    name: 'redis-server',
    isPresent: () => isOnPath(process.env.FAULTLINE_REDIS_SERVER ?? 'redis-server'),
    elsewhere: process.platform === 'darwin' ? 'brew install redis' : 'sudo dnf install redis',
  },
  {
    name: 'chromium',
    isPresent: () => existsSync(findChromium() ?? chromium.executablePath()),
    elsewhere: 'npx playwright install chromium',
  },
]

/** As root on Debian, installs what the tests need. Anywhere else, says how to, and stops: no test is skipped. */
export function requirePrograms() {
  const missing = PROGRAMS.filter(({ isPresent }) => !isPresent())
  if (missing.length === 0) return
  const names = missing.map(({ name }) => name).join(' ')
  const hasApt = isOnPath('apt-get')
  if (hasApt && process.getuid?.() === 0) {
    step('apt-get update -qq')
    return step(`DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends ${names}`)
  }
  const command = hasApt
    ? `sudo apt-get install ${names}`
    : missing.map(({ elsewhere }) => elsewhere).join(' && ')
  console.error(`\nThe tests need: ${names}. Run this, then npm test again:\n\n  ${command}\n`)
  process.exit(1)
}
