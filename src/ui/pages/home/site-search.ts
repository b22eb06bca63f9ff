import { SYMPTOMS } from '../../../catalogue/symptoms.ts'
import { termsIn } from '../../../course/glossary/find-terms.ts'
import { glossaryIn } from '../../../course/glossary/glossary.ts'
import type { Outline } from '../../../course/lesson.ts'
import { COMMON_TERMS } from '../../text/prose.tsx'
import type { Card } from './card.ts'
import { CardSearch, type Found } from './search.ts'
import { Vocabulary } from './vocabulary.ts'
import { isFiller, lengthInWords, pairsOf, stemsAmong, stemsOf, wordsOf } from './words.ts'

/** A term is read in place, so a lesson that is named as well has more to open. */
const WEIGHTS = { title: 1.1, search: 1, term: 0.95, spelling: 0.9, heading: 0.6, goal: 0.5 }
/** For a query in a phrase's very words, and not in synonyms of them. */
const NAMED_BOOST = 2
/** For a term that a longer query spells out. */
const MENTION_SCORE = 0.3
/** Of a query that has other words too, and of the phrase that it meets. */
const LEAST_SHARE = 0.6
/** More than the two thirds that "lock" is of 红锁. */
const LEAST_SHARE_OF_TERM = 0.7
const LEAST_SHARE_OF_BEST = 0.5
const MOST_OF_A_KIND = 2

/** A lesson, or a term of the glossary. */
export interface Row {
  readonly kind: 'lesson' | 'term'
  readonly id: string
}

export interface Results {
  readonly rows: readonly Row[]
  readonly cards: readonly Found[]
  /** Absent if nothing was found. */
  readonly best?: Row | Found
}

interface Phrase {
  readonly stems: readonly string[]
  /** The stems, and their pairs. */
  readonly terms: readonly string[]
  readonly wording: string
}

interface Entry extends Row {
  readonly phrases: readonly (Phrase & { readonly weight: number })[]
}

function phraseOf(words: readonly string[]): Phrase {
  const stems = stemsOf(words)
  const telling = stems.length > 0 ? words.filter((word) => !isFiller(word)) : words
  return { stems, terms: [...stems, ...pairsOf(stems)], wording: telling.join(' ') }
}

function shareMet({ stems }: Phrase, { terms }: Phrase): number {
  return lengthInWords(stemsAmong(stems, terms)) / (lengthInWords(stems) || 1)
}

/** Rows stand above the scenarios, so a word or two in common is no match. */
function closeness(query: Phrase, phrase: Phrase, kind: Row['kind']): number {
  if (query.wording === phrase.wording) return NAMED_BOOST
  if (!phrase.stems.some((stem) => query.stems.includes(stem))) return 0
  const [ofQuery, ofPhrase] = [shareMet(query, phrase), shareMet(phrase, query)]
  const isMatch =
    kind === 'term'
      ? ofQuery === 1 && ofPhrase >= LEAST_SHARE_OF_TERM
      : ofQuery === 1 || Math.min(ofQuery, ofPhrase) >= LEAST_SHARE
  return isMatch ? ofQuery * ofPhrase : 0
}

/** "Cache breakdown (stampede)" goes by the whole, and by either part. */
function namesIn(name: string): string[] {
  return [name, ...name.split(/[()（）]/)]
}

/** Finds lessons, terms and scenarios, by their words in either language. */
export class SiteSearch {
  private readonly vocabulary = new Vocabulary()
  private readonly cardSearch: CardSearch
  private readonly entries: readonly Entry[]

  constructor(cards: readonly Card[], outlines: readonly Outline[]) {
    this.cardSearch = new CardSearch(cards, SYMPTOMS, this.vocabulary)
    const lessons = outlines.map(({ id, text }): Entry => {
      const phrases = Object.values(text).flatMap(({ title, searches, headings, goal }) => [
        ...this.learn([title], WEIGHTS.title),
        ...this.learn(searches, WEIGHTS.search),
        ...this.learn(headings, WEIGHTS.heading),
        ...this.learn([goal], WEIGHTS.goal),
      ])
      return { kind: 'lesson', id, phrases }
    })
    const inChinese = glossaryIn('zh')
    const terms = glossaryIn('en').map(({ id, name, spellings }, place): Entry => {
      const names = [name, inChinese[place]!.name].flatMap(namesIn)
      const phrases = [...this.learn(names, WEIGHTS.term), ...this.learn(spellings, WEIGHTS.spelling)]
      return { kind: 'term', id, phrases }
    })
    this.entries = [...lessons, ...terms]
  }

  /** The best is a scenario, unless the query names a lesson or a term, and is not that scenario's own name. */
  find(query: string): Results {
    const asked = phraseOf(this.vocabulary.read(query))
    const cards = this.cardSearch.find(query)
    const rows = this.rowsFor(query, asked)
    const [row, found] = [rows[0], cards[0]]
    const isRowNamed = row?.phrases.some(({ wording }) => wording === asked.wording)
    const titles = found ? Object.values(found.card.text).map(({ title }) => title) : []
    const isCardNamed = titles.some((title) => wordsOf(title).join() === wordsOf(query).join())
    return { rows, cards, best: isRowNamed && !isCardNamed ? row : (found ?? row) }
  }

  private learn(texts: readonly string[], weight: number): Entry['phrases'] {
    return [...new Set(texts)]
      .flatMap((text) => this.vocabulary.learn(text))
      .filter(({ length }) => length > 0)
      .map((words) => ({ ...phraseOf(words), weight }))
  }

  private rowsFor(query: string, asked: Phrase): Entry[] {
    // Chinese is read with the English spellings too.
    const mentioned = new Set<string>(termsIn(query, 'zh').filter((id) => !COMMON_TERMS.includes(id)))
    const scored = this.entries
      .map((entry) => {
        const { kind, id, phrases } = entry
        const scores = phrases.map((phrase) => phrase.weight * closeness(asked, phrase, kind))
        return { entry, score: Math.max(kind === 'term' && mentioned.has(id) ? MENTION_SCORE : 0, ...scores) }
      })
      .filter(({ score }) => score > 0)
      .sort((one, other) => other.score - one.score)
    return scored
      .filter((each) => {
        const rivals = scored.filter(({ entry }) => entry.kind === each.entry.kind)
        return rivals.indexOf(each) < MOST_OF_A_KIND && each.score >= rivals[0]!.score * LEAST_SHARE_OF_BEST
      })
      .map(({ entry }) => entry)
  }
}
