import fc from 'fast-check'
import { expect, test } from 'vitest'
import { encodeCommand, ReplyParser } from './codec.ts'
import { NIL_ARRAY } from './reply.ts'

const SAMPLES = [
  ['+OK\r\n', { status: 'OK' }],
  ['$2\r\nOK\r\n', 'OK'],
  ['-ERR no\r\n', { error: 'ERR no' }],
  [':-7\r\n', -7],
  [':9223372036854775807\r\n', 9223372036854775807n],
  ['$-1\r\n', null],
  ['*-1\r\n', NIL_ARRAY],
  ['*0\r\n', []],
  ['$0\r\n\r\n', ''],
  ['$4\r\n\r\n\x00\xff\r\n', '\r\n\x00\xff'],
  ['*3\r\n*1\r\n*1\r\n:1\r\n$-1\r\n*0\r\n', [[[1]], null, []]],
  ['_\r\n', { type: 'null' }],
  ['#f\r\n', { type: 'boolean', isTrue: false }],
  [',-inf\r\n', { type: 'double', text: '-inf' }],
  ['(123\r\n', { type: 'big-number', text: '123' }],
  ['=7\r\ntxt:a\r\n\r\n', { type: 'verbatim', format: 'txt', text: 'a\r\n' }],
  ['%1\r\n:1\r\n~0\r\n', { type: 'map', items: [1, { type: 'set', items: [] }] }],
  ['>2\r\n$1\r\na\r\n%0\r\n', { type: 'push', items: ['a', { type: 'map', items: [] }] }],
]

function parseInPieces(bytes, size) {
  const parser = new ReplyParser()
  const replies = []
  for (let start = 0; start < bytes.length; start += size) {
    replies.push(...parser.push(bytes.slice(start, start + size)))
  }
  return replies
}

test('every type of reply survives being cut anywhere', () => {
  const stream = SAMPLES.map(([bytes]) => bytes as string).join('')
  for (let size = 1; size <= stream.length; size++) {
    expect(parseInPieces(stream, size)).toEqual(SAMPLES.map(([, reply]) => reply))
  }
})

test('a command of any bytes reads back as itself', () => {
  const byte = fc.integer({ min: 0, max: 255 }).map((code) => String.fromCharCode(code))
  fc.assert(
    fc.property(fc.array(fc.string({ unit: byte })), fc.integer({ min: 1, max: 20 }), (command, size) => {
      expect(parseInPieces(encodeCommand(command), size)).toEqual([command])
    }),
    { seed: 1 },
  )
})

test('a large bulk and a long array arrive whole from small pieces', () => {
  const bulk = 'x\r\n'.repeat(5_000_000)
  expect(parseInPieces(encodeCommand([bulk]), 256)[0][0] === bulk).toBe(true)
  expect(parseInPieces(`*300000\r\n${':1\r\n'.repeat(300_000)}`, 256)[0]).toHaveLength(300_000)
})

test.each(['HTTP/1.1 400\r\n', ':1.5\r\n', '$x\r\n', '*-2\r\n', '$1\r\nabc', '+OK\n'])(
  'refuses %j',
  (bytes) => {
    expect(() => new ReplyParser().push(bytes)).toThrow('not a RESP reply')
  },
)
