import type { DetailEvent } from '../../trace/events.ts'
import type { Trace } from '../../trace/trace.ts'
import type { Violation } from '../scenario.ts'

/** A write loses an update when another client wrote the row after the writer last read it. Needs an audited database. */
export function noLostUpdate(trace: Trace): Violation[] {
  const history = [...trace.facts('db-read'), ...trace.facts('db-write')].sort(
    (one, other) => one.id - other.id,
  )
  const lastReads = new Map<string, DetailEvent<'fact'>>()
  const lastWrites = new Map<string, DetailEvent<'fact'>>()
  const violations: Violation[] = []
  for (const event of history) {
    const [client, row] = [String(event.detail.client), String(event.detail.row)]
    if (event.detail.name === 'db-read') {
      lastReads.set(`${client} ${row}`, event)
      continue
    }
    const read = lastReads.get(`${client} ${row}`)
    const overwritten = lastWrites.get(row)
    lastWrites.set(row, event)
    if (!read || !overwritten || overwritten.id < read.id || overwritten.detail.client === client) continue
    violations.push({
      kind: 'lost-update',
      atUs: event.atUs,
      events: [read.id, overwritten.id, event.id],
      values: { row, client, other: String(overwritten.detail.client), value: Number(event.detail.value) },
    })
  }
  return violations
}
