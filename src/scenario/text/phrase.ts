export const LANGUAGES = ['en', 'zh'] as const
export type Language = (typeof LANGUAGES)[number]

export type Values = Readonly<Record<string, string | number | null>>

/** Something to say, not yet in any language. */
export interface Phrase {
  readonly key: string
  readonly values?: Values
}

// Making a format takes far longer than using it, and the page writes dozens of figures a frame.
const formats = new Map<string, Intl.NumberFormat>()

function round(
  value: number,
  digits: number,
  limit: 'maximumSignificantDigits' | 'maximumFractionDigits' = 'maximumSignificantDigits',
): string {
  const name = limit + digits
  if (!formats.has(name)) formats.set(name, new Intl.NumberFormat('en-US', { [limit]: digits }))
  return formats.get(name)!.format(value)
}

export function formatMs(ms: number): string {
  return ms < 999.5 ? `${round(ms, 3)} ms` : `${round(ms / 1000, ms < 100_000 ? 3 : 4)} s`
}

/** A figure, in the unit that the end of its name gives: `…Ms` is a time and `…Rate` a share. */
export function formatValue(name: string, value: Values[string]): string {
  if (value === null) return '–'
  if (typeof value === 'string') return value
  if (name.endsWith('Ms')) return formatMs(value)
  if (name.endsWith('Rate')) return `${round(value * 100, 3)}%`
  return round(value, 2, 'maximumFractionDigits')
}

/**
 * Fills a template's `{name}` holes. `{name|one|many}` picks a word by the count. What stands between backticks is
 * code, which the page sets in monospace.
 */
export function fill(template: string, values: Values = {}): string {
  return template.replace(
    /\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}/g,
    (_, name: string, one?: string, many?: string) => {
      const value = values[name]
      if (value === undefined) throw new Error(`No value for {${name}} in: ${template}`)
      return one === undefined ? formatValue(name, value) : value === 1 ? one : many!
    },
  )
}
