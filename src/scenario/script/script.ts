import type { Fault } from '../../faults/fault.ts'
import type { Command } from '../../resp/reply.ts'
import type { Topology } from '../topology.ts'

export const DEFAULT_CLIENT = 'default'

export interface CommandStep {
  readonly kind: 'command'
  readonly client: string
  /** Absent for the current master. */
  readonly node?: string
  readonly command: Command
  /** The database that its prompt or its MONITOR line shows. Absent for whichever the connection is in. */
  readonly db?: number
  /** How long after the command before it MONITOR saw this one. */
  readonly gapMs?: number
}

export type Action =
  | CommandStep
  | { readonly kind: 'sleep'; readonly ms: number }
  /** Any one of `patterns` may match: they are the readings of `text`. */
  | { readonly kind: 'expect'; readonly text: string; readonly patterns: readonly string[] }
  | { readonly kind: 'say'; readonly text: string }
  | { readonly kind: 'fault'; readonly fault: Fault }
  | { readonly kind: 'await'; readonly what: 'failover' | 'sync' }
  /** `^C` interrupts a blocked command, and `exit` comes after its reply. */
  | { readonly kind: 'hang-up'; readonly client: string; readonly interrupts: boolean }
  /** A setting for the next start of a node that is down. */
  | { readonly kind: 'configure'; readonly node: string; readonly name: string; readonly value: string }

/** Lines count from 1. */
export type Step = Action & { readonly line: number }

export interface ConfigLine {
  readonly line: number
  /** Those that have it from their first start. Any other that it names has a `configure` step. */
  readonly nodes: readonly string[]
  readonly name: string
  readonly value: string
}

export type SkipReason =
  | 'output'
  | 'no-prompt'
  | 'front-matter'
  | 'prose'
  | 'quote'
  | 'other-language'
  | 'shell'
  | 'no-command'
  | 'redis-cli'
  | 'hang-up'
  | 'monitor'
  | 'echo'
  | 'lua'
  | 'redacted'

/** A line that is not sent to Redis, though it is no comment or directive. */
export interface SkippedLine {
  readonly line: number
  readonly why: SkipReason
  /** Its start. */
  readonly text: string
}

/** A parsed script: plain data. */
export interface Script {
  /** Without the settings of `config`. */
  readonly topology: Topology
  readonly config: readonly ConfigLine[]
  /** In order of first use. */
  readonly clients: readonly string[]
  readonly steps: readonly Step[]
  readonly skipped: readonly SkippedLine[]
}

/** A command's first words in lower case, as in `client reply off`. */
export function headOf(command: Command, words = 1): string {
  return command.slice(0, words).join(' ').toLowerCase()
}
