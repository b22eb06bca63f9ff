import { Lexer, type Tokens } from 'marked'
import * as v from 'valibot'
import { parse } from 'yaml'
import type { Language } from '../scenario/text/phrase.ts'
import {
  DIRECTIVES,
  FRONT_MATTER,
  runsIn,
  WORD_FIELDS,
  type DirectiveKind,
  type Piece,
  type Written,
} from './format.ts'
import type { Outline } from './lesson.ts'

export type LessonFiles = Readonly<Record<Language, string>>
export type WrittenLesson = Readonly<Record<Language, Written>>

type Fields = Record<string, unknown>

/** Says where in the course an error arose. */
export function errorIn(place: string, error: unknown): Error {
  return new Error(`${place}: ${(error as Error).message}`, { cause: error })
}

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** The English fields with another language's words in them. A bare text stands for `{ say: text }`. */
function translated(english: Fields, given: unknown): Fields {
  const words = isFields(given) ? given : given === undefined ? {} : { say: given }
  const isWords = (name: string): boolean => WORD_FIELDS.includes(name) && typeof english[name] === 'string'
  const stray = Object.keys(words).find((name) => !isWords(name) && !isFields(english[name]))
  if (stray) throw new Error(`"${stray}" is not among the words of the English file`)
  return Object.fromEntries(
    Object.entries(english).map(([name, value]) => [
      name,
      isWords(name) ? words[name] : isFields(value) ? translated(value, words[name]) : value,
    ]),
  )
}

function checked<Schema extends v.GenericSchema>(schema: Schema, fields: unknown): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, fields)
  if (!success) throw new Error(v.summarize(issues))
  return output
}

/** `original` has the English file's fields by directive. Reading that file fills it. */
function readFile(text: string, original: Map<string, Fields>, isTranslation: boolean): Written {
  const seen: string[] = []
  function read<Schema extends v.GenericSchema>(
    name: string,
    schema: Schema,
    yaml: string,
  ): v.InferOutput<Schema> {
    try {
      if (seen.includes(name)) throw new Error('It is there twice')
      seen.push(name)
      const fields = (parse(yaml) ?? {}) as Fields
      if (!isTranslation) original.set(name, fields)
      if (!original.has(name)) throw new Error('The English file does not have it')
      return checked(schema, isTranslation ? translated(original.get(name)!, fields) : fields)
    } catch (error) {
      throw errorIn(name, error)
    }
  }

  const [, head = '', body = text] = /^---\n(.*?)\n---\n(.*)$/s.exec(text) ?? []
  const frontMatter = read('front matter', FRONT_MATTER, head)
  const pieces = Lexer.lex(body).flatMap((token): Piece[] => {
    if (token.type === 'space') return []
    if (token.type === 'heading' && token.depth === 2) return [{ kind: 'heading', markdown: token.text }]
    const { lang = '', text: content } = token as Tokens.Code
    const [kind = '', id = kind] = lang.split(' ')
    if (kind === 'recap') return [{ kind, markdown: content }]
    if (!Object.hasOwn(DIRECTIVES, kind)) return [{ kind: 'prose', markdown: token.raw }]
    // A run shows nothing, so it has nothing to translate.
    if (kind === 'run' && isTranslation) throw new Error(`run ${id}: It belongs in the English file alone`)
    return [{ kind, id, spec: read(id, DIRECTIVES[kind as DirectiveKind], content) } as Piece]
  })
  return { ...frontMatter, pieces }
}

/** Its headings and directives, which every language has in the same order. */
function shownIn({ pieces }: Written): string {
  return pieces
    .flatMap((piece) =>
      piece.kind === 'heading' ? '##' : 'id' in piece && piece.kind !== 'run' ? piece.id : [],
    )
    .join(', ')
}

/** The English file says what runs. The Chinese one has its own prose, and the words of the same directives. */
export function readLesson(id: string, files: LessonFiles): WrittenLesson {
  const original = new Map<string, Fields>()
  const [en, zh] = (['en', 'zh'] as const).map((language) => {
    try {
      return readFile(files[language], original, language !== 'en')
    } catch (error) {
      throw errorIn(`${id}.${language}.md`, error)
    }
  }) as [Written, Written]
  if (shownIn(en) !== shownIn(zh)) throw new Error(`${id}.zh.md must have, in this order: ${shownIn(en)}`)
  return { en, zh }
}

function wordsOf({ title, goal, searches, pieces }: Written): Outline['text'][Language] {
  const headings = pieces.flatMap((piece) => (piece.kind === 'heading' ? [piece.markdown] : []))
  return { title, goal, searches: searches.split(/\s*[,，]\s*/), headings }
}

export function outlineOf(id: string, { en, zh }: WrittenLesson): Outline {
  const shown = runsIn(en).filter(({ kind }) => kind !== 'run')
  return {
    id,
    order: en.order,
    scenarios: [...new Set(shown.flatMap(({ spec }) => spec.scenario ?? []))],
    predictions: shown.flatMap((piece) => (piece.kind === 'figure' && piece.spec.predict ? [piece.id] : [])),
    text: { en: wordsOf(en), zh: wordsOf(zh) },
  }
}
