import fs from 'node:fs'
import { createRequire } from 'node:module'
import * as definition from '../definition.ts'
import { PRINTED } from '../facts.ts'
import type { ClientProcess } from '../process/process.ts'
import { timersOf } from '../process/timers.ts'
import { netOf } from './net.ts'

const require = createRequire(import.meta.url)

export interface StandIns {
  /** Every process has the same names here, in the same order. */
  readonly globals: Readonly<Record<string, unknown>>
  /** One of Node's modules, without `node:`, or `faultline`. */
  readonly moduleNamed: (name: string) => unknown
}

/** What one process sees in place of Node's globals and modules. */
export function standInsOf(client: ClientProcess): StandIns {
  const timers = timersOf(client)
  const print = (...words: unknown[]): void => client.note(PRINTED, { text: words.join(' '), isError: false })
  class SimulatedDate extends Date {
    static override now = (): number => client.unixMs
    constructor(...values: [] | [number]) {
      super(...((values.length === 0 ? [client.unixMs] : values) as [number]))
    }
  }
  const makers: Record<string, () => unknown> = {
    faultline: () => definition,
    net: () => netOf(client),
    timers: () => timers,
    fs: () => ({ ...fs, promises: { readFile: async (path: string) => fs.readFileSync(path, 'utf8') } }),
  }
  return {
    globals: {
      ...timers,
      Date: SimulatedDate,
      Math: Object.create(Math, { random: { value: () => client.random.fraction() } }),
      console: { log: print, warn: print, error: print },
    },
    moduleNamed: (name) => makers[name]?.() ?? require(name),
  }
}
