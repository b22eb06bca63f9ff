/** The name of a program's one file, unless its caller gives another. */
export const PROGRAM_FILE = 'program.ts'

/** The packages that a program may import. */
export const PACKAGES = ['ioredis', 'redlock', 'rate-limiter-flexible'] as const

/** All that a program may import. Node's modules also go without `node:`. */
export const ALLOWED_IMPORTS: readonly string[] = [
  'faultline',
  'node:assert',
  'node:assert/strict',
  'node:timers/promises',
  ...PACKAGES,
]

/** A text that the build bundles: a package, or the polyfills of Node's modules, which every program needs. */
export type Library = (typeof PACKAGES)[number] | 'node'

export type LibraryLoader = (name: Library) => string | Promise<string>

export function isAllowed(specifier: string): boolean {
  return ALLOWED_IMPORTS.includes(specifier) || ALLOWED_IMPORTS.includes(`node:${specifier}`)
}
