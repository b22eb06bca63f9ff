import { createRequire } from 'node:module'
import type { Members } from '../../process/globals.ts'

const require = createRequire(import.meta.url)
const templates = new Map<string, Members>()

export function realModule(name: string): Members {
  return require(`node:${name}`) as Members
}

/** One of Node's modules in an object of a process's own, so that what the process patches there stays its own. */
export function copyOf(name: string, ownMembers?: object): Members {
  const real = realModule(name)
  if (typeof real === 'function') return real
  if (!templates.has(name)) templates.set(name, { ...real })
  return { ...templates.get(name), ...ownMembers }
}
