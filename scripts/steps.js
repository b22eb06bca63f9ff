import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { text } from 'node:stream/consumers'

/** Runs one fixed command line, and ends this process if it fails. */
export function step(commandLine) {
  console.error(`\n> ${commandLine}`)
  const { status } = spawnSync(commandLine, { shell: true, stdio: 'inherit' })
  if (status !== 0) process.exit(status ?? 1)
}

/** Runs fixed command lines side by side, prints each one's output whole, and ends this process if any failed. */
export async function stepsTogether(...commandLines) {
  const statuses = await Promise.all(
    commandLines.map(async (commandLine) => {
      const child = spawn(`${commandLine} 2>&1`, { shell: true, stdio: ['ignore', 'pipe', 'inherit'] })
      const [output, [status]] = await Promise.all([text(child.stdout), once(child, 'close')])
      process.stderr.write(`\n> ${commandLine}\n${output}`)
      return status
    }),
  )
  const failed = commandLines.filter((_, index) => statuses[index] !== 0)
  if (failed.length === 0) return
  console.error(`\nFailed: ${failed.join('; ')}`)
  process.exit(1)
}

/**
 * Installs what the lock file names. It takes a second when nothing is missing, and never rewrites the lock.
 * No package needs its install script, and this one's would build before the caller does.
 */
export function installPackages() {
  step('npm install --no-save --ignore-scripts --include=dev --no-audit --no-fund --loglevel=error')
}
