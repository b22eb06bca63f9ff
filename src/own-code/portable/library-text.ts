import type { Library } from './imports.ts'

const TEXTS: Record<Library, () => Promise<{ default: string }>> = {
  node: () => import('virtual:program-library/node'),
  ioredis: () => import('virtual:program-library/ioredis'),
  redlock: () => import('virtual:program-library/redlock'),
  'rate-limiter-flexible': () => import('virtual:program-library/rate-limiter-flexible'),
}

/** Fetches a library's text, and evaluates none of it. */
export async function libraryText(name: Library): Promise<string> {
  return (await TEXTS[name]()).default
}
