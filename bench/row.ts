/** One line of the results. */
export interface Row {
  readonly name: string
  readonly value: number
  /** By default the value is a ratio. */
  readonly unit?: string
  /** A row with no target is only for information. */
  readonly target?: { readonly atLeast: number } | { readonly atMost: number }
  /** The figures that the value was worked out from. */
  readonly detail: string
}

export function isMet({ value, target }: Row): boolean | undefined {
  return target && ('atLeast' in target ? value >= target.atLeast : value <= target.atMost)
}

export function figure(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 })
}

export function formatRow(row: Row): string {
  const { name, value, unit = '×', target, detail } = row
  const bound = !target
    ? ''
    : 'atLeast' in target
      ? `≥ ${figure(target.atLeast)}`
      : `≤ ${figure(target.atMost)}`
  const outcome = !target ? '' : isMet(row) ? 'met' : 'MISSED'
  return `${name.padEnd(50)} ${`${figure(value)} ${unit}`.padStart(10)}  ${bound.padEnd(8)} ${outcome.padEnd(6)}  ${detail}`
}
