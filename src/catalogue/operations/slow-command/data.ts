import type { Argument } from '../../../scenario/redis-client.ts'

const BATCH = 2500
const CARTS = 3

function* batches(from: number, to: number): Generator<number[]> {
  for (let start = from; start < to; start += BATCH)
    yield Array.from({ length: Math.min(BATCH, to - start) }, (_, index) => start + index)
}

/** The commands that store this many keys, of which a few are carts. */
export function* manyKeys(count: number): Generator<Argument[]> {
  for (const ids of batches(0, count)) {
    const command = ['MSET']
    for (const id of ids) command.push(`${id < CARTS ? 'cart' : 'user'}:${id}`, '1')
    yield command
  }
}

/** The commands that store this many members, shared evenly between some sets. */
export function* manyMembers(count: number, sets: number): Generator<Argument[]> {
  const startOf = (set: number): number => Math.floor((count * set) / sets)
  for (let set = 0; set < sets; set++)
    for (const ids of batches(startOf(set), startOf(set + 1)))
      yield ['SADD', `visitors:${set}`, ...ids.map((id) => `user:${id}`)]
}
