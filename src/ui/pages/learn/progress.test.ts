import { expect, test } from 'vitest'
import { ProgressBook } from './progress.ts'

const KEY = 'faultline.progress.locks'

function storageOf(entries = new Map()) {
  return {
    entries,
    getItem: (key) => entries.get(key) ?? null,
    setItem: (key, value) => entries.set(key, value),
    removeItem: (key) => entries.delete(key),
  }
}

test('version 1, as it was released, opens whole', () => {
  const storage = storageOf(
    new Map([[KEY, '{"version":1,"predictions":{"a":true,"b":false},"isSolved":true}']]),
  )
  expect(new ProgressBook(() => storage).of('locks')).toEqual({
    predictions: { a: true, b: false },
    isSolved: true,
  })
})

test('two tabs add to each other’s progress', () => {
  const storage = storageOf()
  const [one, other] = [new ProgressBook(() => storage), new ProgressBook(() => storage)]
  one.note('locks', { predictions: { a: true } })
  other.note('locks', { isSolved: true })
  one.note('locks', { predictions: { b: false } })
  expect(other.of('locks')).toEqual({ predictions: { a: true, b: false }, isSolved: true })
  other.forget('locks')
  expect(one.of('locks')).toEqual({ predictions: {}, isSolved: false })
})

test.each(['{"version":2,"score":3}', 'not json', 'null'])('%s is left alone', (json) => {
  const storage = storageOf(new Map([[KEY, json]]))
  const book = new ProgressBook(() => storage)
  book.note('locks', { isSolved: true })
  expect(book.of('locks').isSolved).toBe(true)
  book.forget('locks')
  expect(storage.entries.get(KEY)).toBe(json)
})

const refuse = () => {
  throw new Error('Refused')
}

test.each([refuse, () => ({ ...storageOf(), setItem: refuse })])(
  'without storage it lasts as long as the page',
  (storage) => {
    const book = new ProgressBook(storage)
    book.note('locks', { predictions: { a: true } })
    book.note('locks', { isSolved: true })
    expect(book.of('locks')).toEqual({ predictions: { a: true }, isSolved: true })
  },
)
