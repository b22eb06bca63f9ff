import { expect, test } from 'vitest'
import { mapReply, verbatimReply } from '../../../resp/reply.ts'
import { print } from './print.ts'

test('a reply is printed whole unless it is huge', () => {
  expect(print(['MGET'], [['a', null]])).toEqual({ text: '1) "a"\n2) (nil)', isCut: false })
  expect(print(['info'], ['# Server\r\nhz:10\r\n']).text).toBe('# Server\nhz:10')
  expect(print(['cluster', 'NODES'], ['a myself\nb master\n']).text).toBe('a myself\nb master')
  expect(print(['CLUSTER', 'INFO'], ['cluster_state:ok\r\n']).text).toBe('cluster_state:ok')
  expect(print(['GET', 'info'], ['a\n']).text).toBe('"a\\n"')
  expect(print(['INFO'], [verbatimReply('# Server\r\nhz:10\r\n')]).text).toBe('# Server\nhz:10')
  expect(print(['HGETALL'], [mapReply(['a', 'b'])]).text).toBe('1# "a" => "b"')
  const typed = [mapReply(Array(1e4).fill('x')), verbatimReply('x'.repeat(1e6))]
  for (const huge of [...typed, '\0'.repeat(1e7), Array(1e6).fill(1), [Array(1e3).fill('x'.repeat(1e4))]]) {
    const { text, isCut } = print(['GET'], [huge])
    expect(isCut).toBe(true)
    expect(text.length).toBeLessThan(100_000)
  }
})
