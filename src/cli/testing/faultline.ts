import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

const ROOT = fileURLToPath(new URL('../../..', import.meta.url))

/** Starts the built command. `ended` gives how it ended and all that it printed. */
export function start(words, { env = {}, root = ROOT, detached = false, cwd } = {}) {
  const child = spawn(process.execPath, [join(root, 'bin/faultline.js'), ...words], {
    env: { ...process.env, ...env },
    detached,
    cwd,
  })
  const printed = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => (printed[name] += text))
  return {
    child,
    printed,
    ended: once(child, 'close').then(([code, signal]) => ({ code, signal, ...printed })),
  }
}

export function faultline(...words) {
  return start(words).ended
}

/** Lays out these parts of the package with its dependencies alone, as a user's install has them. */
export function installInto(root, ...parts) {
  for (const part of ['package.json', ...parts])
    cpSync(join(ROOT, part), join(root, part), { recursive: true })
  for (const name of Object.keys(JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).dependencies)) {
    mkdirSync(dirname(join(root, 'node_modules', name)), { recursive: true })
    symlinkSync(join(ROOT, 'node_modules', name), join(root, 'node_modules', name))
  }
}
