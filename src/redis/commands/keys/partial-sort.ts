const FEW = 7
const MANY = 40

/**
 * Puts the right items at `start` up to `end`, with the quicksort of Bentley and McIlroy ("Engineering a Sort
 * Function", 1993). Redis uses it for SORT with BY and LIMIT, so it decides where equal items land.
 */
export function sortPart<Item>(
  items: Item[],
  compare: (one: Item, other: Item) => number,
  start: number,
  end: number,
): void {
  const order = (one: number, other: number): number => compare(items[one]!, items[other]!)

  function swap(one: number, other: number, count = 1): void {
    for (; count > 0; count--, one++, other++) [items[one], items[other]] = [items[other]!, items[one]!]
  }

  function median(a: number, b: number, c: number): number {
    if (order(a, b) < 0) return order(b, c) < 0 ? b : order(a, c) < 0 ? c : a
    return order(b, c) > 0 ? b : order(a, c) < 0 ? a : c
  }

  function choosePivot(first: number, size: number): number {
    const middle = first + (size >> 1)
    const last = first + size - 1
    if (size === FEW) return middle
    if (size <= MANY) return median(first, middle, last)
    const step = size >> 3
    const around = (at: number): number => median(at - step, at, at + step)
    return median(around(first + step), around(middle), around(last - step))
  }

  /** Items equal to the pivot gather at both ends, and then move to the middle. Returns how many lie on each side. */
  function partition(first: number, stop: number): [smaller: number, larger: number] {
    swap(first, choosePivot(first, stop - first))
    let [lowEqual, low, high, highEqual] = [first + 1, first + 1, stop - 1, stop - 1]
    while (low <= high) {
      for (let sign; low <= high && (sign = order(low, first)) <= 0; low++)
        if (sign === 0) swap(lowEqual++, low)
      for (let sign; low <= high && (sign = order(high, first)) >= 0; high--)
        if (sign === 0) swap(high, highEqual--)
      if (low <= high) swap(low++, high--)
    }
    const [smaller, larger] = [low - lowEqual, highEqual - high]
    const fromLeft = Math.min(lowEqual - first, smaller)
    const fromRight = Math.min(stop - 1 - highEqual, larger)
    swap(first, low - fromLeft, fromLeft)
    swap(low, stop - fromRight, fromRight)
    return [smaller, larger]
  }

  const pending: [first: number, stop: number][] = [[0, items.length]]
  for (let part; (part = pending.pop());) {
    const [first, stop] = part
    if (stop <= start || first >= end) continue
    if (stop - first < FEW)
      items
        .slice(first, stop)
        .sort(compare)
        .forEach((item, at) => (items[first + at] = item))
    else {
      const [smaller, larger] = partition(first, stop)
      pending.push([first, first + smaller], [stop - larger, stop])
    }
  }
}
