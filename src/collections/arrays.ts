/** Up to this many items, a loop moves them sooner than `splice` gets started. */
const FEW_ITEMS = 16

export function insertAt<Item>(items: Item[], at: number, item: Item): void {
  if (items.length - at > FEW_ITEMS) return void items.splice(at, 0, item)
  for (let to = items.push(item) - 1; to > at; to--) items[to] = items[to - 1]!
  items[at] = item
}

/** There must be `count` items from `at` on. */
export function removeAt(items: unknown[], at: number, count: number): void {
  if (items.length - at > FEW_ITEMS) return void items.splice(at, count)
  for (let from = at + count; from < items.length; from++) items[from - count] = items[from]
  for (let left = count; left > 0; left--) items.pop()
}
