import type { LaunchOptions } from 'playwright'

export const WHOLE_BROWSERS: readonly string[]
export function findChromium(names?: readonly string[]): string | undefined
export function chromiumLaunchOptions(names?: readonly string[]): LaunchOptions
