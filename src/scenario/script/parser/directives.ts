import type { Fault } from '../../../faults/fault.ts'
import { MAX_FAULT_MS } from '../../../faults/notation.ts'
import { textFromBytes } from '../../../resp/bytes.ts'
import { cluster, singleNode, withReplicas, withSentinels, type Topology } from '../../topology.ts'
import { patternsOf } from '../expectation.ts'
import { LIMITS } from '../limits.ts'
import { ScriptProblem } from './problem.ts'
import type { Action } from '../script.ts'
import { splitWords } from './words.ts'

export const DIRECTIVES = [
  { name: '@expect', synopsis: '@expect <text>' },
  { name: '@sleep', synopsis: '@sleep <duration>' },
  { name: '@say', synopsis: '@say <text>' },
  { name: '@config', synopsis: '@config <node or all> <name> <value>' },
  {
    name: '@topology',
    synopsis:
      '@topology single | replicas <count> | sentinel [<count>] [quorum <count>] | cluster [<shards>]',
  },
  { name: '@crash', synopsis: '@crash <node>' },
  { name: '@power-cut', synopsis: '@power-cut <node>' },
  { name: '@restart', synopsis: '@restart <node>' },
  { name: '@pause', synopsis: '@pause <node or client>' },
  { name: '@resume', synopsis: '@resume <node or client>' },
  { name: '@partition', synopsis: '@partition <node or client>...' },
  { name: '@lag', synopsis: '@lag <from> <to> <duration>' },
  { name: '@reset', synopsis: '@reset <client>' },
  { name: '@skew', synopsis: '@skew <node> <offset>' },
  { name: '@disk-full', synopsis: '@disk-full <node>' },
  { name: '@heal', synopsis: '@heal' },
  { name: '@await', synopsis: '@await failover | sync' },
] as const

const DOWN_AFTER_MS = 1000
const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 }

export const NAMED_TOPOLOGIES = {
  single: singleNode,
  sentinel: (): Topology => withSentinels(DOWN_AFTER_MS),
  cluster,
}
export type TopologyName = keyof typeof NAMED_TOPOLOGIES

export type Directive =
  | Extract<Action, { kind: 'expect' | 'sleep' | 'say' | 'fault' | 'await' }>
  | { readonly kind: 'topology'; readonly topology: Topology }
  | { readonly kind: 'config'; readonly node: string; readonly name: string; readonly value: string }

function parseDuration(words: readonly string[]): number | ScriptProblem {
  const text = words.join(' ')
  const [, amount, unit] = /^(\d+(?:\.\d*)?|\.\d+) ?(ms|s|m|h)$/.exec(text) ?? []
  return unit
    ? Number(amount) * UNIT_MS[unit]!
    : new ScriptProblem('bad-duration', { text: text.slice(0, 40) })
}

function parseSentinels(count = '3', quorum?: string): Directive | ScriptProblem {
  const limit = LIMITS.sentinels
  if (Number(count) < 1 || Number(count) > limit) return new ScriptProblem('bad-sentinel-count', { limit })
  const needed = quorum === undefined ? undefined : Number(quorum)
  if (needed === 0 || needed! > Number(count))
    return new ScriptProblem('bad-quorum', { limit: Number(count) })
  return { kind: 'topology', topology: withSentinels(DOWN_AFTER_MS, Number(count), needed) }
}

function parseShards(count = '3'): Directive | ScriptProblem {
  const shards = Number(count)
  if (shards < 3 || shards > LIMITS.shards)
    return new ScriptProblem('bad-shard-count', { limit: LIMITS.shards })
  return { kind: 'topology', topology: cluster({ shards }) }
}

function parseTopology(text: string): Directive | ScriptProblem | undefined {
  const kind = 'topology'
  if (text === 'single') return { kind, topology: singleNode() }
  const watched = /^sentinel(?: (\d+))?(?: quorum (\d+))?$/.exec(text)
  if (watched) return parseSentinels(watched[1], watched[2])
  const sharded = /^cluster(?: (\d+))?$/.exec(text)
  if (sharded) return parseShards(sharded[1])
  const [, count] = /^replicas (\d+)$/.exec(text) ?? []
  if (count === undefined) return undefined
  if (Number(count) > LIMITS.replicas)
    return new ScriptProblem('too-many-replicas', { limit: LIMITS.replicas })
  return { kind, topology: withReplicas(Number(count)) }
}

/** The words are not split, so a quote or a `#` among them means nothing. */
function parseSay(text: string): Directive | ScriptProblem {
  const limit = LIMITS.sayCharacters
  const length = Array.from(text).length
  if (length === 0) return new ScriptProblem('nothing-to-say')
  return length > limit ? new ScriptProblem('says-too-much', { limit, length }) : { kind: 'say', text }
}

/** Undefined if the words do not fit the directive's synopsis. */
function interpret(name: string, typed: readonly string[]): Directive | ScriptProblem | undefined {
  const words = typed.map((word) => textFromBytes(word).toLowerCase())
  const [first = '', second = ''] = words
  const text = words.join(' ')
  const faultIf = (fits: boolean, fault: Fault): Directive | undefined =>
    fits ? { kind: 'fault', fault } : undefined
  switch (name) {
    case 'sleep': {
      if (words.length === 0) return undefined
      const ms = parseDuration(words)
      return typeof ms === 'number' ? { kind: 'sleep', ms } : ms
    }
    case 'config':
      if (words.length < 3) return undefined
      if (!/^[a-z][\w-]*$/.test(second)) return new ScriptProblem('bad-config-name', { name: second })
      return { kind: 'config', node: first, name: second, value: typed.slice(2).join(' ') }
    case 'topology':
      return parseTopology(text)
    case 'crash':
    case 'power-cut':
    case 'restart':
    case 'pause':
    case 'resume':
    case 'reset':
    case 'disk-full':
      return faultIf(words.length === 1, { kind: name, target: first })
    case 'partition':
      return faultIf(words.length > 0, { kind: name, nodes: words })
    case 'lag': {
      if (words.length < 3) return undefined
      const delayMs = parseDuration(words.slice(2))
      if (typeof delayMs !== 'number') return delayMs
      if (delayMs > MAX_FAULT_MS) return new ScriptProblem('too-much-lag')
      return { kind: 'fault', fault: { kind: name, from: first, to: second, delayMs } }
    }
    case 'skew': {
      if (words.length < 2) return undefined
      const ms = parseDuration([second.replace(/^[+-]/, ''), ...words.slice(2)])
      if (typeof ms !== 'number') return ms
      if (ms > MAX_FAULT_MS) return new ScriptProblem('too-much-skew')
      const offsetMs = Math.round(ms) * (second.startsWith('-') ? -1 : 1) + 0
      return { kind: 'fault', fault: { kind: name, target: first, offsetMs } }
    }
    case 'heal':
      return faultIf(words.length === 0, { kind: name })
    case 'await':
      return text === 'failover' || text === 'sync' ? { kind: 'await', what: text } : undefined
    default:
      return undefined
  }
}

/** Reads a line that starts with `@`. Whether it makes sense where it stands is the parser's business. */
export function parseDirective(line: string): Directive | ScriptProblem {
  const typedName = /^\S+/.exec(line)![0]
  const name = typedName.slice(1).toLowerCase()
  const rest = line.slice(typedName.length).trim()
  const known = DIRECTIVES.find((each) => each.name === `@${name}`)
  if (!known) {
    const allowed = DIRECTIVES.map((each) => each.name).join(', ')
    return new ScriptProblem('unknown-directive', { name: typedName.slice(0, 40), allowed })
  }
  if (name === 'say') return parseSay(rest)
  if (name === 'expect' && rest !== '') return { kind: 'expect', text: rest, patterns: patternsOf(rest) }
  const { words, problem } = splitWords(rest)
  return problem ?? interpret(name, words) ?? new ScriptProblem('usage', { synopsis: known.synopsis })
}
