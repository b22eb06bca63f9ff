import type { FactValue } from '../../trace/events.ts'
import { Binlog, type RowChange } from './binlog.ts'

/** A row's new value, or undefined if the statement's condition does not hold. */
export type Change = (value: number) => number | undefined

export type Query =
  | { readonly op: 'read'; readonly row: string; readonly token?: number }
  | { readonly op: 'write'; readonly row: string; readonly token?: number; readonly value: number }
  | { readonly op: 'update'; readonly row: string; readonly text: string; readonly change: Change }
  | { readonly op: 'token' }

type Audit = (name: string, fields: Record<string, FactValue>) => void

export function describeQuery(query: Query): string {
  if (query.op === 'token') return 'next token'
  if (query.op === 'update') return query.text
  const text = query.op === 'read' ? `read ${query.row}` : `write ${query.row} ${query.value}`
  return query.token === undefined ? text : `${text} (token ${query.token})`
}

/** What a database holds, and what each statement does to it. */
export class Rows {
  readonly binlog = new Binlog()
  private readonly initialValue: number
  private readonly values = new Map<string, number>()
  private readonly fences = new Map<string, number>()
  private lastToken = 0

  constructor(initialValue: number) {
    this.initialValue = initialValue
  }

  execute(query: Query, audit: Audit | undefined): number | 'fenced-off' {
    if (query.op === 'token') return ++this.lastToken
    if (query.op === 'update') return this.update(query.row, query.change, audit)
    const { row, token } = query
    if (token !== undefined) {
      const fence = this.fences.get(row) ?? 0
      if (token < fence) {
        audit?.('db-refused', { row, token, fence })
        return 'fenced-off'
      }
      this.fences.set(row, token)
    }
    if (query.op === 'write') this.commit({ row, value: query.value })
    const value = this.values.get(row) ?? this.initialValue
    audit?.(`db-${query.op}`, token === undefined ? { row, value } : { row, value, token })
    return value
  }

  commit(change: RowChange): void {
    this.values.set(change.row, change.value)
    this.binlog.append(change)
  }

  private update(row: string, change: Change, audit: Audit | undefined): number {
    const before = this.values.get(row) ?? this.initialValue
    const value = change(before)
    if (value !== undefined) this.commit({ row, value })
    audit?.(value === undefined ? 'db-unchanged' : 'db-update', { row, value: value ?? before })
    return value === undefined ? 0 : 1
  }
}
