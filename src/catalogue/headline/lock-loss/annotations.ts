import { overlappingHolds } from '../../../scenario/checkers/lock-holds.ts'
import type { Annotation, JudgedRun } from '../../../scenario/scenario.ts'
import { lockCopies } from './lock-traffic.ts'

export function annotations({ trace, violations }: JudgedRun): Annotation[] {
  const lostWrites = violations.map(({ events }) => events.at(-1)!)
  const overlaps = overlappingHolds(trace).map(({ earlier, later, fromUs, toUs }): Annotation => ({
    key: 'mark.two-holders',
    values: { forMs: (toUs - fromUs) / 1000 },
    tone: violations.length > 0 ? 'violation' : 'warning',
    lanes: [earlier.lane, later.lane],
    fromUs,
    toUs,
  }))
  const queries = ['db-read', 'db-write', 'db-refused']
    .flatMap((name) => trace.facts(name))
    .map(({ id, detail: { name, value, token } }): Annotation => ({
      key: name === 'db-read' && token !== undefined ? 'mark.db-read-token' : `mark.${name}`,
      values: { value: Number(value ?? 0), token: Number(token ?? 0) },
      tone: name === 'db-refused' ? 'warning' : 'plain',
      event: id,
    }))
  const copies = lockCopies(trace)
  const lostCopy = copies.every(({ fate }) => fate === 'lost') ? copies.slice(0, 1) : []
  return [
    ...lostWrites.map((event): Annotation => ({ key: 'mark.lost-update', tone: 'violation', event })),
    ...overlaps,
    ...lostCopy.map(({ id }): Annotation => ({ key: 'mark.never-replicated', tone: 'warning', event: id })),
    ...queries,
  ]
}
