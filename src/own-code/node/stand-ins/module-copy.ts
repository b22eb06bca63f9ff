import { createRequire } from 'node:module'
import type { ClientProcess } from '../../process/process.ts'

export type Members = Record<string, unknown>
export type Call = (...args: unknown[]) => unknown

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

export function membersNamed(names: readonly string[], memberOf: (name: string) => unknown): Members {
  const members: Members = {}
  for (const name of names) members[name] = memberOf(name)
  return members
}

/** A function or a class that can be imported and extended. To call it ends the run. */
export function refused(client: ClientProcess, name: string): () => never {
  return function () {
    return client.refuse('not-simulated', { name })
  }
}

export function refusedIn(client: ClientProcess, module: string, names: readonly string[]): Members {
  return membersNamed(names, (name) => refused(client, `${module}.${name}`))
}
