type TokenKind = 'comment' | 'string' | 'keyword' | 'number' | 'plain'

interface Token {
  readonly kind: TokenKind
  readonly text: string
}

export interface SourceLine {
  /** From 1. */
  readonly number: number
  readonly indent: number
  readonly tokens: readonly Token[]
}

interface Declaration {
  readonly lines: SourceLine[]
  /** Set for a top-level constant. */
  constant?: string
}

const KEYWORDS =
  'async|await|break|case|catch|class|const|continue|do|else|export|false|finally|for|function\\*?|if|import|let|new|null|of|return|switch|throw|true|try|undefined|while|yield\\*?'
const TOKEN = new RegExp(
  [
    String.raw`(?<comment>//.*|/\*[^]*?\*/)`,
    String.raw`(?<string>'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|\x60(?:\\[^]|[^\x60\\])*\x60)`,
    String.raw`(?<keyword>(?<!\.)(?:${KEYWORDS})(?![\w$]))`,
    String.raw`(?<number>\d[\d_.]*)`,
    String.raw`[\w$]+|[^]`,
  ].join('|'),
  'g',
)
const KINDS = ['comment', 'string', 'keyword', 'number'] as const

/** A line `isContinued` if it begins inside a comment or a string. */
export function linesOf(source: string): (SourceLine & { isContinued: boolean })[] {
  const lines = [{ tokens: [] as Token[], isContinued: false }]
  for (const match of source.matchAll(TOKEN)) {
    const kind = KINDS.find((each) => match.groups![each] !== undefined) ?? 'plain'
    match[0].split('\n').forEach((text, part) => {
      if (part > 0) lines.push({ tokens: [], isContinued: kind !== 'plain' })
      const { tokens } = lines.at(-1)!
      const joined = tokens.at(-1)?.kind === kind ? tokens.pop()!.text : ''
      if (joined + text !== '') tokens.push({ kind, text: joined + text })
    })
  }
  return lines.map(({ tokens, isContinued }, index) => {
    const text = tokens.map((token) => token.text).join('')
    const trimmed = tokens.map((token, at) => (at === 0 ? { ...token, text: token.text.trimStart() } : token))
    return { number: index + 1, indent: text.length - text.trimStart().length, tokens: trimmed, isContinued }
  })
}

/** Splits formatted source at each line that starts in its first column, outside any comment or string. */
function declarationsOf(source: string): Declaration[] {
  const declarations: Declaration[] = [{ lines: [] }]
  let isAfterComment = false
  for (const { isContinued, ...line } of linesOf(source)) {
    const { tokens, indent } = line
    const text = tokens.map((token) => token.text).join('')
    if (!isContinued && indent === 0 && /^[^)\]}>]/.test(text)) {
      if (!isAfterComment) declarations.push({ lines: [] })
      isAfterComment = tokens[0]!.kind === 'comment'
      declarations.at(-1)!.constant = /^(?:export )?const ([\w$]+)/.exec(text)?.[1]
    } else if (!isContinued) isAfterComment = false
    declarations.at(-1)!.lines.push(line)
  }
  for (const each of declarations) while (each.lines.at(-1)?.tokens.length === 0) each.lines.pop()
  return declarations
}

function namesIn({ lines }: Declaration): string[] {
  return lines
    .flatMap(({ tokens }) => tokens)
    .flatMap(({ kind, text }) => (kind === 'plain' ? (text.match(/(?<![.\w$])[\w$]+/g) ?? []) : []))
}

/** The top-level declarations in which these lines fall, and the constants that they name, in the file's order. */
export function excerpt(source: string, lineNumbers: ReadonlySet<number>): (readonly SourceLine[])[] {
  const declarations = declarationsOf(source)
  const ran = declarations.filter(({ lines }) => lines.some(({ number }) => lineNumbers.has(number)))
  const named = new Set<string | undefined>(ran.flatMap(namesIn))
  return declarations
    .filter((each) => ran.includes(each) || named.has(each.constant))
    .map(({ lines }) => lines)
}
