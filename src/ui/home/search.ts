import type { Card } from './card.ts'

/** Chinese has no spaces, so a run of it is one term, also where it touches a Latin word. */
export function termsOf(text: string): string[] {
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{N}_])+/gu) ?? []
  )
}

/** A term begins a word, so "lock" does not find "clock". A Chinese one may stand anywhere. */
function isIn(words: readonly string[], term: string): boolean {
  const isChinese = /\p{sc=Han}/u.test(term)
  return words.some((word) => (isChinese ? word.includes(term) : word.startsWith(term)))
}

/** Whether the card has every term, in either language. */
export function matches({ id, text, variants, commands }: Card, terms: readonly string[]): boolean {
  const texts = [
    id,
    ...commands,
    ...Object.values(text).flatMap(({ title, summary, symptoms, ending }) => [
      title,
      summary,
      symptoms,
      ending,
    ]),
    ...variants.flatMap((variant) => [variant.id, ...Object.values(variant.name)]),
  ]
  const words = termsOf(texts.join(' '))
  return terms.every((term) => isIn(words, term))
}

/** The symptoms and commands that a search found, which the card would not otherwise show. */
export function reasonsFor({ text, commands }: Card, terms: readonly string[]): string[] {
  const symptoms = Object.values(text).flatMap((words) => words.symptoms.split(/\s*[,，、]\s*/))
  return [...new Set([...commands, ...symptoms])].filter((reason) =>
    terms.some((term) => isIn(termsOf(reason), term)),
  )
}
