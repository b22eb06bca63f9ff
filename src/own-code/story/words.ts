import { textFromBytes } from '../../resp/bytes.ts'
import type { Beat } from '../../scenario/scenario.ts'
import { literal } from '../../scenario/text/literal.ts'
import type { Values } from '../../scenario/text/phrase.ts'
import type { Place } from '../code.ts'
import type { Exchange } from '../exchanges.ts'
import { fileNameOf, type OwnSource } from '../own-source.ts'
import { formatPlace, placeBeside } from '../problem.ts'

const MOST_EXCERPT_LETTERS = 120
const MOST_COMMAND_LETTERS = 70

/** A user's text on one short line. */
export function excerpt(text: string, mostLetters = MOST_EXCERPT_LETTERS): string {
  const line = text.trim().replace(/\s+/g, ' ')
  return literal(
    line.length > mostLetters ? `${line.slice(0, mostLetters).replace(/[\ud800-\udbff]$/, '')}…` : line,
  )
}

/** `file` is as the user would open it. Where the line is not known, that is the scenario's own. */
export function placeValues(
  { ownCode: { path } }: OwnSource,
  { file = fileNameOf(path), line }: Partial<Place> = {},
): Values {
  const place = placeBeside(path, { file, line })
  return { file: place.file, line: line ?? null, place: literal(formatPlace(place)) }
}

/** The story names a file from the scenario's folder, which keeps its lines short. */
export function shortPlace(
  { ownCode }: OwnSource,
  { file = fileNameOf(ownCode.path), line }: Partial<Place>,
): string {
  return literal(formatPlace({ file, line }))
}

/** What stands on that line. */
export function codeAt(
  { files = {} }: OwnSource,
  { file = '', line = 0 }: Partial<Place>,
): string | undefined {
  const text = Object.hasOwn(files, file) ? files[file]!.split(/\r\n?|[\n\u2028\u2029]/)[line - 1] : undefined
  return text && excerpt(text)
}

/** A command as code, and then the user's line that asked for it. */
export function commandOf({ request, place }: Exchange): string {
  // A script's text or hash would fill the line, and say less than its key.
  const isScript = request.command.startsWith('EVAL') && request.key !== ''
  const words = isScript ? `${request.command} … ${textFromBytes(request.key)}` : request.text
  const command = `\`${excerpt(words, MOST_COMMAND_LETTERS)}\``
  return place ? `${command} (${literal(formatPlace(place))})` : command
}

export function groupsOf<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  const groups = new Map<string, [Item, ...Item[]]>()
  for (const item of items) {
    const key = JSON.stringify(keyOf(item))
    if (groups.has(key)) groups.get(key)!.push(item)
    else groups.set(key, [item])
  }
  return [...groups.values()]
}

/** The first and the last of many beats. `topic` names the phrase that stands for the rest. */
export function atMost(count: number, topic: string, beats: readonly Beat[]): Beat[] {
  const sorted = beats.toSorted((one, other) => one.atUs - other.atUs)
  if (sorted.length <= count) return sorted
  const rest = sorted.splice(Math.floor(count / 2), sorted.length - count + 1)
  const values = { count: rest.length, untilMs: rest.at(-1)!.atUs / 1000 }
  return [...sorted, { ...rest[0]!, key: `more.${topic}`, values }]
}
