import { fill, type Language } from '../../../../scenario/text/phrase.ts'
import { en } from '../text.en.ts'
import { zh } from '../text.zh.ts'
import type { Draft } from './drafts.ts'

const HEAD_LETTERS = 24
const TAIL_LETTERS = 12

/** Lines that start alike tend to differ at the end, so the middle goes. */
function shorten(line: string): string {
  const letters = Array.from(line)
  if (letters.length <= HEAD_LETTERS + TAIL_LETTERS + 1) return line
  return `${letters.slice(0, HEAD_LETTERS).join('')}…${letters.slice(-TAIL_LETTERS).join('')}`
}

/** The first line, and then the line that the fewest of the drafts that start with it have. */
function gistOf(lines: readonly string[], all: readonly ReadonlySet<string>[]): string[] {
  const [first] = lines
  if (first === undefined) return []
  const alike = all.filter((other) => other.values().next().value === first)
  const holders = (line: string): number => alike.filter((other) => other.has(line)).length
  const rarest = lines.reduce((best, line) => (holders(line) < holders(best) ? line : best))
  return rarest === first ? [first] : [first, rarest]
}

/** Programs all start with their imports, so a title says more than the first line. */
function titleOf({ kind, text }: Draft): string | undefined {
  const title = kind && /\btitle: *(['"`])(.+?)\1/.exec(text)?.[2]
  return title && shorten(title)
}

/** A name for each draft, of which no two are the same. */
export function namesOf(drafts: readonly Draft[], language: Language): string[] {
  const text = { en, zh }[language]
  const clock = new Intl.DateTimeFormat(language, { dateStyle: 'short', timeStyle: 'short' })
  const linesOfEach = drafts.map((draft) => draft.text.match(/\S(.*\S)?/g)?.map(shorten) ?? [])
  const sets = linesOfEach.map((lines) => new Set(lines))
  const names = linesOfEach.map((lines, index) =>
    [
      gistOf(lines, sets)
        .map((line, place) => (place === 0 && titleOf(drafts[index]!)) || line)
        .join(' ⋯ ') || text.emptyDraft,
      fill(text.draftLines, { count: lines.length }),
      clock.format(drafts[index]!.savedAtUnixMs),
    ].join(' · '),
  )
  return names.map((name, index) => {
    const older = names.slice(index + 1).filter((other) => other === name).length
    return older === 0 ? name : `${name} (${older + 1})`
  })
}
