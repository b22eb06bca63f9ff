import { DATABASE, DATABASE_REPLICA } from '../scenario/topology.ts'
import type { Values } from '../scenario/text/phrase.ts'
import { OUTLINE_LIMITS, VERIFIER, type Outline } from './outline.ts'
import { fileNameOf } from './own-source.ts'
import type { problemsEn } from './problems.en.ts'

type Fields = Readonly<Record<string, unknown>>

const FIELDS = ['title', 'topology', 'params', 'clients', 'verify', 'limitMs']
const TOPOLOGY_OPTIONS: Readonly<Record<string, readonly string[]>> = {
  single: [],
  replicas: [],
  independent: [],
  sentinel: ['downAfterMs'],
  cluster: ['nodeTimeoutMs'],
}
const DEFAULT_LIMIT_MS = 300_000
const MOST_SHOWN_LETTERS = 40
/** It must stand in `--fault`, `--set` and an address as it is. */
const NAME = /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.:-]*$/u
const TAKEN_CLIENT_NAME = new RegExp(`^(${VERIFIER}|${DATABASE}|${DATABASE_REPLICA}|(redis|sentinel)\\d+)$`)
/** A page's address has these beside the parameters. */
const ADDRESS_WORDS = 'variant seed t view zoom lang theme panels autoplay fault setting script'.split(' ')

/** What is wrong with a definition. `at` is the way to the field, by which the caller finds its line. */
export class BadField extends Error {
  readonly key: keyof typeof problemsEn
  readonly values: Values
  readonly at: readonly string[]

  constructor(key: keyof typeof problemsEn, at: readonly string[], values: Values = {}) {
    super(key)
    this.key = key
    this.at = at
    this.values = { field: cut(at.join('.')), name: cut(at.at(-1) ?? ''), ...values }
  }
}

function cut(text: string): string {
  return text.length > 2 * MOST_SHOWN_LETTERS ? `${text.slice(0, 2 * MOST_SHOWN_LETTERS)}…` : text
}

/** As code would write it, in short. */
function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, MOST_SHOWN_LETTERS))
  if (typeof value === 'function') return `function ${value.name}`.trim()
  if (typeof value === 'bigint') return `${value}n`
  if (value instanceof Promise) return 'Promise'
  if (Array.isArray(value)) return '[…]'
  return isFields(value) ? '{…}' : String(value)
}

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** How many letters must be added, dropped or changed. */
function editsBetween(one: string, other: string): number {
  let row = Array.from({ length: other.length + 1 }, (_, at) => at)
  for (const letter of one) {
    const next = [row[0]! + 1]
    for (let at = 0; at < other.length; at++)
      next.push(Math.min(next[at]! + 1, row[at + 1]! + 1, row[at]! + Number(letter !== other[at])))
    row = next
  }
  return row.at(-1)!
}

/** The word that was probably meant. */
export function nearestTo(typed: string, words: readonly string[]): string | undefined {
  const lower = cut(typed).toLowerCase()
  const editsTo = (word: string): number =>
    lower.length > 3 && (word.toLowerCase().startsWith(lower) || lower.startsWith(word.slice(0, 5)))
      ? 1
      : editsBetween(lower, word.toLowerCase())
  return words.toSorted((one, other) => editsTo(one) - editsTo(other)).find((word) => editsTo(word) <= 2)
}

function checkKnown(fields: Fields, allowed: readonly string[], at: readonly string[]): void {
  const name = Object.keys(fields).find((each) => !allowed.includes(each))
  if (name === undefined) return
  const near = nearestTo(name, allowed)
  if (near) throw new BadField('misspelt-field', [...at, name], { near })
  throw new BadField('unknown-field', [...at, name], { allowed: allowed.join(', ') })
}

function wholeNumber(value: unknown, at: readonly string[], min: number, max: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max) return value
  throw new BadField('bad-whole-number', at, { value: shown(value), min, max })
}

function readConfig(config: unknown): Record<string, string | number> {
  const at = ['topology', 'config']
  if (!isFields(config)) throw new BadField('bad-config', at, { value: shown(config) })
  for (const [name, value] of Object.entries(config))
    if (typeof value !== 'string' && !Number.isFinite(value))
      throw new BadField('bad-config', [...at, name], { value: shown(value) })
  const settings = Object.entries(config as Record<string, string | number>)
  return Object.fromEntries(settings.map(([name, value]) => [name.toLowerCase(), value]))
}

function readTopology(given: unknown): Outline['topology'] {
  const at = ['topology']
  if (!isFields(given) || !Object.hasOwn(TOPOLOGY_OPTIONS, String(given.kind)))
    throw new BadField('bad-topology', at, { value: shown(given) })
  const { kind, notOptions, count, ...options } = given
  if (notOptions !== undefined) throw new BadField('bad-options', at, { value: shown(notOptions) })
  const allowed = [...TOPOLOGY_OPTIONS[kind as string]!, 'config']
  const topology: Record<string, unknown> = { kind }
  if (kind === 'replicas' || kind === 'independent')
    topology.count = wholeNumber(
      count,
      [...at, `${kind}(n)`],
      kind === 'replicas' ? 0 : 1,
      OUTLINE_LIMITS.nodes,
    )
  else if (count !== undefined) checkKnown({ count }, allowed, at)
  checkKnown(options, allowed, at)
  for (const [name, value] of Object.entries(options))
    if (value !== undefined)
      topology[name] =
        name === 'config' ? readConfig(value) : wholeNumber(value, [...at, name], 1, OUTLINE_LIMITS.ms)
  return topology as Outline['topology']
}

function namesIn(fields: Fields, field: 'params' | 'clients'): string[] {
  const names = Object.keys(fields)
  // In a literal, `__proto__: like` sets the prototype and makes no field.
  if (typeof Object.getPrototypeOf(fields) === 'function') names.push('__proto__')
  if (names.length > OUTLINE_LIMITS[field])
    throw new BadField('too-many', [field], { count: names.length, limit: OUTLINE_LIMITS[field] })
  for (const name of names) {
    if (!NAME.test(name) || name.length > OUTLINE_LIMITS.nameLetters)
      throw new BadField('bad-name', [field, name], { limit: OUTLINE_LIMITS.nameLetters })
    const isTaken = field === 'clients' ? TAKEN_CLIENT_NAME.test(name) : ADDRESS_WORDS.includes(name)
    if (isTaken) throw new BadField(`taken-by-${field}`, [field, name])
    if (name in Object.prototype) throw new BadField('taken-by-objects', [field, name])
  }
  return names
}

function readParams(params: unknown): Record<string, number> {
  if (!isFields(params)) throw new BadField('bad-params', ['params'], { value: shown(params) })
  for (const name of namesIn(params, 'params'))
    if (!Number.isFinite(params[name]))
      throw new BadField('bad-params', ['params', name], { value: shown(params[name]) })
  return { ...(params as Record<string, number>) }
}

function checkFunction(value: unknown, at: readonly string[]): void {
  if (typeof value !== 'function') throw new BadField('not-function', at, { value: shown(value) })
  if (value.constructor.name.endsWith('GeneratorFunction')) throw new BadField('generator', at)
}

function readClients(clients: unknown): string[] {
  const names = isFields(clients) ? namesIn(clients, 'clients') : []
  if (names.length === 0) throw new BadField('no-clients', ['clients'])
  for (const name of names) checkFunction((clients as Fields)[name], ['clients', name])
  return names
}

/** Checks what a file exports. Throws a `BadField`. */
export function outlineOf(exported: unknown, path: string): Outline {
  // CommonJS that exports nothing gives an empty object.
  if (!isFields(exported) || Object.keys(exported).length === 0)
    throw new BadField('no-definition', [], { value: isFields(exported) ? '{}' : shown(exported) })
  checkKnown(exported, FIELDS, [])
  const { title = fileNameOf(path), params = {}, verify, limitMs = DEFAULT_LIMIT_MS } = exported
  if (typeof title !== 'string' || title.trim() === '' || title.length > OUTLINE_LIMITS.titleLetters)
    throw new BadField('bad-title', ['title'], { limit: OUTLINE_LIMITS.titleLetters })
  if (verify !== undefined) checkFunction(verify, ['verify'])
  return {
    path,
    title,
    topology: readTopology(exported.topology),
    params: readParams(params),
    clients: readClients(exported.clients),
    hasVerify: verify !== undefined,
    limitMs: wholeNumber(limitMs, ['limitMs'], 1, OUTLINE_LIMITS.ms),
  }
}

/** Where a field is written, or else the nearest thing around it. The definition is a value, which knows no lines. */
export function lineOfField(text: string, at: readonly string[]): number | undefined {
  const code = text.replace(/^\s*(\/\/.*|\/\*[^]*?\*\/)/gm, (comment) => comment.replace(/.+/g, ''))
  let offset = code.search(/\bdefineScenario\s*[(<]/)
  if (offset < 0) offset = code.search(/\bexport\s+default\b|\bmodule\.exports\b/)
  if (offset < 0) return undefined
  for (const name of at) {
    const escaped = name.replace(
      /[^\p{L}\p{N}_\s,@#:=!%&'"<>`~;-]/gu,
      (sign) => `\\u{${sign.codePointAt(0)!.toString(16)}}`,
    )
    const found = code.slice(offset).search(new RegExp(`(?<![\\w.-])${escaped}['"]?\\s*[:(,}]`, 'u'))
    if (found < 0) break
    offset += found
  }
  return code.slice(0, offset).split('\n').length
}
