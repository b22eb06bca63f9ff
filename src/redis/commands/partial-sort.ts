const LEAST_TO_PARTITION = 7
const MOST_FOR_ONE_MEDIAN = 40

/**
 * Puts the right items at places `first` to `last`, as `pqsort` does. It is Bentley and McIlroy's quicksort, which is
 * not stable: no other sort would leave equal items in the order that Redis gives them.
 */
export function partialSort<Item>(
  items: Item[],
  compare: (one: Item, other: Item) => number,
  first: number,
  last: number,
): void {
  const order = (one: number, other: number): number => compare(items[one]!, items[other]!)

  function swap(one: number, other: number, length = 1): void {
    for (const end = one + length; one < end; one++, other++)
      [items[one], items[other]] = [items[other]!, items[one]!]
  }

  function median(a: number, b: number, c: number): number {
    if (order(a, b) < 0) return order(b, c) < 0 ? b : order(a, c) < 0 ? c : a
    return order(b, c) > 0 ? b : order(a, c) < 0 ? a : c
  }

  function pivotOf(start: number, end: number): number {
    const size = end - start
    const middle = start + (size >> 1)
    if (size === LEAST_TO_PARTITION) return middle
    if (size <= MOST_FOR_ONE_MEDIAN) return median(start, middle, end - 1)
    const gap = size >> 3
    const around = (at: number): number => median(at - gap, at, at + gap)
    return median(around(start + gap), around(middle), around(end - 1 - gap))
  }

  /** Items equal to the pivot gather at both ends, then move to the middle. Returns how many are less, and greater. */
  function partition(start: number, end: number): [number, number] {
    swap(start, pivotOf(start, end))
    let [lowEquals, low, high, highEquals] = [start + 1, start + 1, end - 1, end - 1]
    while (low <= high) {
      for (let sign; low <= high && (sign = order(low, start)) <= 0; low++)
        if (sign === 0) swap(lowEquals++, low)
      for (let sign; low <= high && (sign = order(high, start)) >= 0; high--)
        if (sign === 0) swap(highEquals--, high)
      if (low <= high) swap(low++, high--)
    }
    const [less, greater] = [low - lowEquals, highEquals - high]
    const fromStart = Math.min(lowEquals - start, less)
    const fromEnd = Math.min(end - 1 - highEquals, greater)
    swap(start, low - fromStart, fromStart)
    swap(low, end - fromEnd, fromEnd)
    return [less, greater]
  }

  const pending: [start: number, end: number][] = [[0, items.length]]
  for (let span = pending.pop(); span; span = pending.pop()) {
    const [start, end] = span
    if (start > last || end <= first) continue
    if (end - start >= LEAST_TO_PARTITION) {
      const [less, greater] = partition(start, end)
      pending.push([start, start + less], [end - greater, end])
    } else {
      for (let next = start + 1; next < end; next++)
        for (let at = next; at > start && order(at - 1, at) > 0; at--) swap(at - 1, at)
    }
  }
}
