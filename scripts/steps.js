import { spawnSync } from 'node:child_process'

/** Runs one fixed command line, and ends this process if it fails. */
export function step(commandLine) {
  console.error(`\n> ${commandLine}`)
  const { status } = spawnSync(commandLine, { shell: true, stdio: 'inherit' })
  if (status !== 0) process.exit(status ?? 1)
}

/** Installs what the lock file names. It takes a second when nothing is missing, and never rewrites the lock. */
export function installPackages() {
  step('npm install --no-save --include=dev --no-audit --no-fund --loglevel=error')
}
