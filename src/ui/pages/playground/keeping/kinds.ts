export const KINDS = ['script', 'program'] as const
export type Kind = (typeof KINDS)[number]

export interface Writing {
  readonly kind: Kind
  readonly text: string
}

const MOST_LINES = 200
const MOST_LINE_LETTERS = 200
const PROGRAM_LINE =
  /^(import\s.*['"]|export\s+default\b|module\.exports\s*=|(const|let|var)\s.*=|(async\s+)?function\s+\w+\(.*\{$)/
const SCRIPT_LINES = [
  /^(#\s|@[a-z-]+\s|[\w.:[\]]+> \w)/,
  /^(\w+(@\S+)?: )?[A-Z]{3,}\s+[^\s=(:+*<>?&|-]/,
  /^(\w+: )?(set|get|del|incr|expire|[hm][gs]et|[lr]push|[szx]add) [^(=]+$/,
]

/** What a text plainly is, if anything. Only for an offer: the user decides what runs. */
export function kindOf(text: string): Kind | undefined {
  const lines = text
    .split('\n', MOST_LINES)
    .map((line) => line.trim().slice(0, MOST_LINE_LETTERS))
    .filter((line) => line !== '')
  if (lines.some((line) => PROGRAM_LINE.test(line))) return 'program'
  const commands = lines.filter((line) => SCRIPT_LINES.some((pattern) => pattern.test(line)))
  // A pasted session has a reply under each command.
  return commands.length > 0 && commands.length >= lines.length / 3 ? 'script' : undefined
}
