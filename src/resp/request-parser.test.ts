import fc from 'fast-check'
import { expect, test } from 'vitest'
import { encodeCommand } from './codec.ts'
import { quote } from './format.ts'
import { RequestParser } from './request-parser.ts'

const bytes = fc.string({ unit: fc.constantFrom('a', '\r', '\n', '*', '$', '"', '\\', ' ', '\0', '\xff') })
const commands = fc.array(fc.tuple(fc.array(bytes, { minLength: 1 }), fc.boolean()))

test('commands come out whole, as arrays or as inline lines, wherever the stream is cut', () => {
  const isWhole = fc.property(commands, fc.integer({ min: 1, max: 9 }), (sent, chunkLength) => {
    const stream = sent
      .map(([words, isInline]) => (isInline ? `${words.map(quote).join(' ')}\r\n` : encodeCommand(words)))
      .join('')
    const parsed = []
    const parser = new RequestParser((command) => parsed.push(command))
    for (let at = 0; at < stream.length; at += chunkLength) parser.push(stream.slice(at, at + chunkLength))
    expect(parsed).toEqual(sent.map(([words]) => words))
  })
  fc.assert(isWhole, { seed: 1 })
})

test.each([
  ['', 'inline request'],
  ['*', 'mbulk count string'],
  ['*1\r\n$', 'bulk count string'],
])('a line after %j that never ends is refused', (start, name) => {
  expect(() => new RequestParser(() => {}).push(start + '1'.repeat(70_000))).toThrow(`too big ${name}`)
})
