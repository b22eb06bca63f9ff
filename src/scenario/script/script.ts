import type { NodeFault } from '../../faults/fault.ts'
import type { Command } from '../../resp/reply.ts'
import type { Topology } from '../topology.ts'

export const DEFAULT_CLIENT = 'default'

export interface CommandStep {
  readonly kind: 'command'
  readonly client: string
  /** Absent for the current master. */
  readonly node?: string
  readonly command: Command
}

export type Action =
  | CommandStep
  | { readonly kind: 'sleep'; readonly ms: number }
  /** Any one of `patterns` may match: they are the readings of `text`. */
  | { readonly kind: 'expect'; readonly text: string; readonly patterns: readonly string[] }
  | { readonly kind: 'fault'; readonly fault: NodeFault }
  | { readonly kind: 'await'; readonly what: 'failover' | 'sync' }

/** Lines count from 1. */
export type Step = Action & { readonly line: number }

export interface ConfigLine {
  readonly line: number
  readonly nodes: readonly string[]
  readonly name: string
  readonly value: string
}

/** A parsed script: plain data. */
export interface Script {
  /** Without the settings of `config`. */
  readonly topology: Topology
  readonly config: readonly ConfigLine[]
  /** In order of first use. */
  readonly clients: readonly string[]
  readonly steps: readonly Step[]
}

/** A command's first words in lower case, as in `client reply off`. */
export function headOf(command: Command, words = 1): string {
  return command.slice(0, words).join(' ').toLowerCase()
}
