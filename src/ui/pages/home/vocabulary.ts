import SearchableMap from 'minisearch/SearchableMap'
import { isFiller, stemsOf, withNamesParted, wordsOf } from './words.ts'

/** A pasted stack trace has said what it is by then. */
const MOST_WORDS = 80

/** The words of everything that can be found, by which a query's slips are mended. */
export class Vocabulary {
  /** How often each word is written. */
  private readonly counts = new SearchableMap<number>()
  private readonly stems = new Set<string>()

  /** Gives the phrase's words: as written, and again with its names parted if it has any. */
  learn(phrase: string): string[][] {
    const readings = [...new Set([phrase, withNamesParted(phrase)])].map(wordsOf)
    for (const word of readings.flat()) {
      if (!this.counts.has(word)) for (const stem of stemsOf([word])) this.stems.add(stem)
      this.counts.update(word, (count = 0) => count + 1)
    }
    return readings
  }

  /** The words that a query means. */
  read(query: string): string[] {
    const parted = query.replace(/[a-z]+/gi, (name) => (this.isKnown(name) ? name : withNamesParted(name)))
    const words = wordsOf(parted).slice(0, MOST_WORDS)
    return words.flatMap((word, place) => this.meantBy(word, place === words.length - 1))
  }

  private isKnown(word: string): boolean {
    return stemsOf(wordsOf(word)).every((stem) => this.stems.has(stem))
  }

  /** An unknown word may be unfinished, mistyped, or two words run together. */
  private meantBy(word: string, isLast: boolean): string[] {
    if (this.isKnown(word) || !/^[a-z]{2,30}$/.test(word)) return [word]
    const letters = word.split('')
    const swapped = letters.slice(1).map((next, at) => letters.toSpliced(at, 2, next, word[at]!).join(''))
    const typos = word.length < 5 ? 0 : word.length < 9 ? 1 : 2
    const [likeliest] = [
      ...(isLast ? [...this.counts.atPrefix(word).keys()].filter((each) => !isFiller(each)) : []),
      ...swapped.filter((each) => this.counts.has(each)),
      ...this.counts.fuzzyGet(word, typos).keys(),
    ]
      .filter((each) => each[0] === word[0])
      .sort((one, other) => this.counts.get(other)! - this.counts.get(one)!)
    if (likeliest) return [likeliest]
    const halves = letters.slice(1).map((_, at) => [word.slice(0, at + 1), word.slice(at + 1)])
    return halves.find((two) => two.every((half) => this.isKnown(half) && !isFiller(half))) ?? [word]
  }
}
