import type { Random } from '../../random/random.ts'
import type { Dict, DictEntry } from './dict.ts'

const STEPS_PER_SAMPLE = 10
const LEAST_EMPTY_RUN = 5
const FAIR_SAMPLES = 15

/** `dictGetRandomKey`: a bucket that is not empty, then a member of its chain. The table must hold something. */
export function randomEntry<Value>(dict: Dict<Value>, random: Random): DictEntry<Value> {
  let entry: DictEntry<Value> | undefined
  while (!entry) entry = dict.chainAt(random.below(dict.bucketCount))
  const chain = []
  for (; entry; entry = entry.next) chain.push(entry)
  return chain[random.below(chain.length)]!
}

/** `dictGetSomeKeys`: neighbours from a random place. It is quick, not even, and may find fewer than it was asked for. */
export function someEntries<Value>(dict: Dict<Value>, asked: number, random: Random): DictEntry<Value>[] {
  const wanted = Math.min(asked, dict.size)
  const sample: DictEntry<Value>[] = []
  let cursor = random.below(dict.bucketCount)
  let seen = 0
  let emptyRun = 0
  for (let step = 0; seen < wanted && step < wanted * STEPS_PER_SAMPLE; step++, cursor++) {
    let entry = dict.chainAt(cursor)
    emptyRun = entry ? 0 : emptyRun + 1
    if (emptyRun >= LEAST_EMPTY_RUN && emptyRun > wanted) {
      cursor = random.below(dict.bucketCount)
      emptyRun = 0
    }
    // The last chain is taken whole, each further member having a fair chance of a place.
    for (; entry; entry = entry.next, seen++) {
      const place = seen < wanted ? seen : random.below(seen + 1)
      if (place < wanted) sample[place] = entry
    }
  }
  return sample
}

/** `dictGetFairRandomKey`, which long chains bias less. The table must hold something. */
export function fairRandomEntry<Value>(dict: Dict<Value>, random: Random): DictEntry<Value> {
  const sample = someEntries(dict, FAIR_SAMPLES, random)
  return sample[random.below(sample.length)] ?? randomEntry(dict, random)
}
