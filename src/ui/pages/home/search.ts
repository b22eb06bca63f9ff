import MiniSearch, { type SearchResult } from 'minisearch'
import type { Symptoms, SymptomsById } from '../../../catalogue/symptoms.ts'
import type { Card } from './card.ts'
import { Vocabulary } from './vocabulary.ts'
import { HAN, isCharacter, lengthInWords, pairsOf, stemsAmong, stemsOf, wordsOf } from './words.ts'

const FIELD_BOOSTS = { names: 1, details: 0.2 }
/** For a lone Chinese character, and for "error", which any pasted message has. */
const WEAK_BOOST = 0.3
const PAIR_BOOST = 0.7
/** For a query that is all of a title, a symptom or an error. */
const WHOLE_BOOST = 3
/** So many known words are no chance, however long the query. */
const ENOUGH_WORDS = 3
const LEAST_SHARE_OF_QUERY = 0.2
const ALWAYS_SHOWN = 3
const LEAST_SHARE_OF_BEST = 0.1
const MOST_REASONS = 3

export interface Found {
  readonly card: Card
  /** The symptoms, errors and commands that were met, which the card would not otherwise show. */
  readonly reasons: readonly string[]
}

function phrasesIn(list = ''): string[] {
  return list.split(/\s*,\s*/).filter(Boolean)
}

function namesOf({ id, text }: Card, { en, zh, errors = [] }: Partial<Symptoms> = {}): string[] {
  return [id, text.en.title, text.zh.title, ...phrasesIn(en), ...phrasesIn(zh), ...errors]
}

function detailsOf({ text, variants, commands }: Card): string[] {
  return [
    ...commands,
    ...Object.values(text).flatMap(({ summary, ending }) => [summary, ending]),
    ...variants.flatMap(({ id, name }) => [id, ...Object.values(name)]),
  ]
}

/** Each stem, each pair of neighbours, and the whole, which is marked with `=`. */
function termsOf(stems: readonly string[]): string[] {
  return [...stems, ...pairsOf(stems), `=${stems.join(' ')}`]
}

function isWhole(term: string): boolean {
  return term.startsWith('=')
}

/** Those that a card repeats, or has as a whole name. */
function keyTermsAmong(terms: readonly string[]): string[] {
  return terms
    .filter((term, place) => isWhole(term) || terms.indexOf(term) < place)
    .map((term) => term.replace('=', ''))
    .filter((term) => !isCharacter(term))
}

function boostOf(term: string): number {
  if (isWhole(term)) return WHOLE_BOOST
  if (term.includes(' ')) return PAIR_BOOST
  return isCharacter(term) || term === 'error' ? WEAK_BOOST : 1
}

/** The phrases that are at least half made of the terms, closest first. */
function reasonsAmong(phrases: readonly string[], terms: readonly string[]): string[] {
  return [...new Set(phrases)]
    .map((phrase) => {
      const stems = stemsOf(wordsOf(phrase))
      const met = lengthInWords(stemsAmong(stems, terms))
      return { phrase, met, share: met / lengthInWords(stems) }
    })
    .filter(({ share }) => share >= 0.5)
    .sort((one, other) => other.met * other.share - one.met * one.share)
    .slice(0, MOST_REASONS)
    .map(({ phrase }) => phrase)
}

/** Finds scenarios by what their sufferers type, in either language or both. */
export class CardSearch {
  private readonly cards: readonly Card[]
  private readonly symptoms: SymptomsById
  private readonly vocabulary: Vocabulary
  private readonly keyTerms: ReadonlySet<string>
  private readonly index = new MiniSearch({
    fields: Object.keys(FIELD_BOOSTS),
    stringifyField: (terms: string[]) => terms.join('\n'),
    tokenize: (field) => field.split('\n'),
    searchOptions: { boost: FIELD_BOOSTS, boostTerm: boostOf, tokenize: (term) => [term] },
  })

  constructor(cards: readonly Card[], symptoms: SymptomsById, vocabulary = new Vocabulary()) {
    this.vocabulary = vocabulary
    this.cards = cards
    this.symptoms = symptoms
    const documents = cards.map((card, id) => ({
      id,
      names: this.learn(namesOf(card, symptoms[card.id])),
      details: this.learn(detailsOf(card)).filter((term) => !isWhole(term)),
    }))
    this.index.addAll(documents)
    this.keyTerms = new Set(documents.flatMap(({ names }) => keyTermsAmong(names)))
  }

  /** Best first. */
  find(query: string): Found[] {
    const stems = stemsOf(this.vocabulary.read(query))
    const terms = [...new Set(termsOf(stems))]
    const results = this.index
      .search({ queries: terms })
      .filter(({ queryTerms }) => stemsAmong(stems, queryTerms).length > 0)
    if (!this.isOnTopic(stems, results)) return []
    const language = HAN.test(query) ? 'zh' : 'en'
    return results
      .filter(
        ({ score, queryTerms }, place) =>
          place < ALWAYS_SHOWN ||
          score >= results[0]!.score * LEAST_SHARE_OF_BEST ||
          stemsAmong(stems, queryTerms).length === stems.length,
      )
      .map(({ id }) => {
        const card = this.cards[id]!
        const symptoms = this.symptoms[card.id]
        const phrases = [...card.commands, ...phrasesIn(symptoms?.[language]), ...(symptoms?.errors ?? [])]
        return { card, reasons: reasonsAmong(phrases, terms) }
      })
  }

  private learn(phrases: readonly string[]): string[] {
    return phrases.flatMap((phrase) => [
      ...new Set(this.vocabulary.learn(phrase).map(stemsOf).flatMap(termsOf)),
    ])
  }

  /** Most sentences share a word with some card. One about Redis shares most of them, or one that a card dwells on. */
  private isOnTopic(stems: readonly string[], results: readonly SearchResult[]): boolean {
    const terms = results.flatMap(({ queryTerms }) => queryTerms)
    const met = lengthInWords(stemsAmong(stems, terms))
    const length = lengthInWords(stems)
    if (met > length / 2) return true
    return (
      met >= Math.min(ENOUGH_WORDS, length * LEAST_SHARE_OF_QUERY) &&
      terms.some((term) => this.keyTerms.has(term))
    )
  }
}
