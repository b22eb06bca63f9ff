import { createContext, useContext } from 'react'
import type { Language } from '../../scenario/text/phrase.ts'

export const LanguageContext = createContext<Language>('en')

/** Picks the reader's dictionary. Each part of the page keeps its own, and a missing text is a type error. */
export function useText<Dictionary>(dictionaries: Readonly<Record<Language, Dictionary>>): Dictionary {
  return dictionaries[useContext(LanguageContext)]
}
