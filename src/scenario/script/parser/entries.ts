import type { Command } from '../../../resp/reply.ts'
import { headOf, type SkippedLine, type SkipReason } from '../script.ts'
import { MonitorLog, monitorLineOf, readResp, startsResp, type MonitorLine } from './captures.ts'
import { parseDirective, type Directive } from './directives.ts'
import { placesOf, type Place } from './markdown.ts'
import { COMMENT, DIRECTIVE, takeApart, tidy, type Address, type Parts, type PromptForm } from './pasted.ts'
import { ScriptProblem } from './problem.ts'
import { afterRedisCli, hasShellPrompt, readShellCall } from './shell.ts'
import { splitWords } from './words.ts'

/** redis-cli adds how long it had waited, and its next prompt may follow on the same line. */
const INTERRUPT = /^\^C(\([\d.]+s\))?\s*/
const OUTPUT = /^(\+?(OK|QUEUED|PONG)\s*$|\([a-z][a-z ]+\)|\([\d.]+s\)|"|\d+[)#~] |Reading messages)/
// oxlint-disable-next-line no-control-regex
const CONTROL = /[\0-\x08\x0e-\x1f]/
const SAY = /^[@＠]say(\s|$)/i
const SHOWN_LENGTH = 100

export interface CommandEntry {
  readonly kind: 'command'
  readonly command: Command
  readonly client?: string
  readonly node?: string
  readonly times?: number
  readonly db?: number
  /** Only a line of MONITOR's has one. */
  readonly gapMs?: number
  readonly address?: Address
  /** It is an argument of redis-cli, which connects for this command alone. */
  readonly isFromShell?: boolean
}

type Meaning =
  | CommandEntry
  | { readonly kind: 'directive'; readonly directive: Directive }
  | { readonly kind: 'hang-up'; readonly client?: string; readonly interrupts: boolean }
  | { readonly kind: 'skipped'; readonly why: SkipReason }
  | { readonly kind: 'problem'; readonly problem: ScriptProblem; readonly isCommand: boolean }

/** What a line says, whatever form it was pasted in. */
export type Entry = Meaning & { readonly line: number }

/** One line, or the several lines of one command. What it means may depend on the rest of the text. */
interface Piece {
  readonly index: number
  readonly nextIndex: number
  readonly meaning: Meaning
  /** Where other lines have prompts, it is taken for their output. */
  readonly lacksPrompt: boolean
  readonly promptForm?: PromptForm
}

const skip = (why: SkipReason): Meaning => ({ kind: 'skipped', why })
const refuse = (problem: ScriptProblem, isCommand = true): Meaning => ({
  kind: 'problem',
  problem,
  isCommand,
})

/** What redis-cli makes of the words typed at its prompt. A few are for itself, and a number first repeats the rest. */
function atPrompt(words: Command, { client, node, prompt }: Parts): Meaning {
  const name = headOf(words)
  if (name === 'exit') return { kind: 'hang-up', client, interrupts: false }
  if (/^(help|\?|:.*)$/.test(name) || headOf(words, 2) === 'clear') return skip('redis-cli')
  if (name === 'connect' && words.length === 3) return refuse(new ScriptProblem('connect'))
  const repeats = words.length > 1 && /^[+-]?\d+$/.test(name)
  const [times, command] = repeats ? [Number(name), words.slice(1)] : [1, words]
  return { kind: 'command', command, client, node, times, db: prompt?.db, address: prompt?.address }
}

function meaningOf(parts: Parts): Meaning | undefined {
  const { prefix, client, body } = parts
  if (body === '' || COMMENT.test(body))
    return prefix === undefined ? undefined : refuse(new ScriptProblem('no-command', { prefix }))
  const code = CONTROL.exec(body)?.[0].charCodeAt(0)
  if (code !== undefined)
    return refuse(new ScriptProblem('control-character', { code: `0x${code.toString(16).padStart(2, '0')}` }))
  if (DIRECTIVE.test(body)) {
    const directive = prefix ? new ScriptProblem('directive-with-client', { prefix }) : parseDirective(body)
    return directive instanceof ScriptProblem ? refuse(directive, false) : { kind: 'directive', directive }
  }
  if (body.trimEnd() === '^C') return { kind: 'hang-up', client, interrupts: true }
  const { words, problem } = splitWords(body)
  if (problem) return refuse(problem)
  return words.length === 0 ? undefined : atPrompt(words, parts)
}

/** Cuts a text into pieces, and notes what kind of paste it is. */
class Scanner {
  readonly pieces: Piece[] = []
  readonly lines: readonly string[]
  readonly log = new MonitorLog()
  hasPrompts = false
  /** The forms of prompt that have shown a database. */
  readonly formsWithDatabase = new Set<PromptForm | undefined>()
  private readonly breaks: readonly string[]
  private index = 0
  private nextIndex = 0

  constructor(text: string) {
    this.lines = text.split(/\r\n?|\n/)
    this.breaks = text.match(/\r\n?|\n/g) ?? []
    // The values in a file of RESP may hold anything, fences too.
    const places = startsResp(this.lines[0]!) ? [] : placesOf(this.lines)
    while (this.nextIndex < this.lines.length) {
      this.index = this.nextIndex++
      const place = places[this.index] ?? 'code'
      if (place !== 'markup') this.scan(tidy(this.lines[this.index]!), place)
    }
  }

  private scan(line: string, place: Exclude<Place, 'markup'>): void {
    if (line === '') return
    if (place === 'front-matter' || place === 'quote') return this.add(skip(place))
    // An author's words may look like anything, such as a shell's prompt.
    if (SAY.test(line) && place !== 'other-language') return this.add(meaningOf({ body: line })!)
    const interrupt = INTERRUPT.exec(line)
    if (interrupt) this.add({ kind: 'hang-up', interrupts: true })
    const rest = line.slice(interrupt?.[0].length ?? 0)
    const monitored = monitorLineOf(rest)
    if (monitored) return this.add(this.fromMonitor(monitored))
    const parts: Parts = afterRedisCli(rest) ? { body: rest } : takeApart(rest)
    const { prompt, prefix, body } = parts
    const shell = afterRedisCli(body)
    // A whole prompt is a session wherever it stands, and a directive may stand among the sentences.
    const isCode = place === 'code' || (prompt && prompt.form !== 'bare') || shell?.hasPrompt
    if (!isCode && !(place === 'prose' && DIRECTIVE.test(rest)))
      return rest === '' || COMMENT.test(rest) ? undefined : this.add(skip(place))
    const hasPrompt = prompt !== undefined || (shell?.hasPrompt ?? false)
    this.hasPrompts ||= hasPrompt
    if (prompt?.db !== undefined) this.formsWithDatabase.add(prompt.form)
    if (shell) return this.add(this.fromShell(shell, parts), !hasPrompt)
    if (!hasPrompt && hasShellPrompt(rest)) return interrupt ? undefined : this.add(skip('shell'))
    if (!hasPrompt && startsResp(rest)) return this.add(this.fromResp(), true)
    const meaning = meaningOf(parts)
    const isNeverOutput = body.trimEnd() === '^C' || (prefix === undefined && DIRECTIVE.test(body))
    if (meaning) this.add(meaning, !hasPrompt && !isNeverOutput, prompt?.form)
  }

  private add(meaning: Meaning, lacksPrompt = false, promptForm?: PromptForm): void {
    this.pieces.push({ index: this.index, nextIndex: this.nextIndex, meaning, lacksPrompt, promptForm })
  }

  private fromMonitor(monitored: MonitorLine): Meaning {
    if (monitored.sender === 'lua') return skip('lua')
    const { words, problem } = splitWords(monitored.rest)
    if (problem) return refuse(problem)
    if (/^(auth|hello)$/.test(headOf(words)) && words.includes('(redacted)')) return skip('redacted')
    return { kind: 'command', command: words, db: monitored.db, ...this.log.add(monitored) }
  }

  private fromShell(shell: Parameters<typeof readShellCall>[0], { client, node }: Parts): Meaning {
    const { call, nextIndex } = readShellCall(shell, this.lines, this.nextIndex)
    this.nextIndex = nextIndex
    if (call instanceof ScriptProblem) return refuse(call)
    if (call.command.length === 0) return skip('no-command')
    if (/^(help|\?)$/.test(headOf(call.command))) return skip('redis-cli')
    return { kind: 'command', client, node, isFromShell: true, ...call }
  }

  private fromResp(): Meaning {
    // After a prompt it is a reply, which need not be an array of strings.
    if (this.hasPrompts) return skip('output')
    const { command, nextIndex } = readResp(this.lines, this.breaks, this.index)
    this.nextIndex = nextIndex
    if (command instanceof ScriptProblem) return refuse(command)
    return command.length === 0 ? skip('no-command') : { kind: 'command', command }
  }
}

/** A tutorial shows commands typed in one terminal, and MONITOR reporting them in another. They ran only once. */
function isLogAnEcho(pieces: readonly Piece[]): boolean {
  const [recorded, typed] = [new Set<string>(), new Set<string>()]
  for (const { meaning, lacksPrompt } of pieces) {
    // redis-cli sends COMMAND by itself as it starts.
    if (meaning.kind !== 'command' || lacksPrompt || headOf(meaning.command) === 'command') continue
    const commands = meaning.gapMs === undefined ? typed : recorded
    commands.add(JSON.stringify(meaning.command).toLowerCase())
  }
  return recorded.size > 0 && [...recorded].every((command) => typed.has(command))
}

/** A piece's meaning in the light of the whole text. */
function settle(
  { index, meaning, lacksPrompt, promptForm }: Piece,
  scanner: Scanner,
  isEcho: boolean,
): Meaning {
  const { lines, log, hasPrompts, formsWithDatabase } = scanner
  if (lacksPrompt && (hasPrompts || !log.isEmpty) && OUTPUT.test(tidy(lines[index]!))) return skip('output')
  if (lacksPrompt && hasPrompts) return skip('no-prompt')
  if (meaning.kind !== 'command') return meaning
  if (isEcho && meaning.gapMs !== undefined) return skip('echo')
  if (!log.isEmpty && headOf(meaning.command, 2) === 'monitor') return skip('monitor')
  // A prompt written by hand stays the same after a SELECT. So it means database 0 only if its like shows others.
  return formsWithDatabase.has(promptForm) ? { ...meaning, db: meaning.db ?? 0 } : meaning
}

/** Every line is an entry or part of one, or is skipped for a reason. Only blanks, comments and fences are neither. */
export function readEntries(text: string): { entries: Entry[]; skipped: SkippedLine[] } {
  const scanner = new Scanner(text)
  const isEcho = !scanner.log.isEmpty && isLogAnEcho(scanner.pieces)
  const entries: Entry[] = []
  const skipped: SkippedLine[] = []
  for (const piece of scanner.pieces) {
    const meaning = settle(piece, scanner, isEcho)
    entries.push({ ...meaning, line: piece.index + 1 })
    // What follows a `^C` on its line decides the mark.
    if (skipped.at(-1)?.line === piece.index + 1) skipped.pop()
    const why = meaning.kind === 'skipped' ? meaning.why : meaning.kind === 'hang-up' && 'hang-up'
    for (let at = piece.index; why && at < piece.nextIndex; at++)
      skipped.push({ line: at + 1, why, text: tidy(scanner.lines[at]!).slice(0, SHOWN_LENGTH).trimEnd() })
  }
  return { entries, skipped }
}
