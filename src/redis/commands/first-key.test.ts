import { expect, test } from 'vitest'
import { firstKeyOf } from '../../resp/first-key.ts'
import { allCommands } from './table.ts'

test('a client finds the first key where the server declares it', () => {
  const fixed = allCommands().filter(({ name, keys }) => !keys?.find && !name.endsWith('|help'))
  const wrong = fixed.filter(({ name, arity, keys }) => {
    const words = name.split('|')
    const command = Array.from(
      { length: Math.max(Math.abs(arity), keys ? keys.first + 1 : 0) },
      (_, at) => words[at] ?? `word${at}`,
    )
    // A shard's channel is routed as a key is.
    const first = /^s(publish|(un)?subscribe)$/.test(name) ? 1 : keys?.first
    return firstKeyOf(command) !== (first ? command[first] : undefined)
  })
  expect(wrong.map(({ name }) => name)).toEqual([])
})

test.each([
  ['EVAL s 1 k a', 'k'],
  ['EVAL s 0 a', undefined],
  ['BLMPOP 0 1 k LEFT', 'k'],
  ['ZUNION 2 k j', 'k'],
  ['ZUNIONSTORE k 1 j', 'k'],
  ['XREADGROUP GROUP streams c STREAMS k >', 'k'],
  ['MIGRATE h 1  0 5 KEYS k j', 'k'],
])('%s', (text, key) => {
  expect(firstKeyOf(text.split(' '))).toBe(key)
})
