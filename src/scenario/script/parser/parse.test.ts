import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { bytesFromText } from '../../../resp/bytes.ts'
import { quote } from '../../../resp/format.ts'
import { flatten, matches, patternsOf } from '../expectation.ts'
import { LIMITS } from '../limits.ts'
import { parseScript } from './parse.ts'
import { splitWords } from './words.ts'

function commandsOf(text) {
  const { script, problems } = parseScript(text)
  expect(problems).toEqual([])
  return script.steps.map(({ client, command }) => [client, ...command])
}

describe('words', () => {
  test.each([
    [String.raw`a "b c" 'd e' "" x"y z"`, ['a', 'b c', 'd e', '', 'xy z']],
    [String.raw`"\x41\xff\xZ\n\"\\" 'it\'s \n' a\n`, ['A\xffxZ\n"\\', "it's \\n", 'a\\n']],
    ['a\u00a0b\u3000c\td', ['a', 'b', 'c', 'd']],
    ['"a\u00a0“b” # c：" 张', ['a\u00a0“b” # c：', '张'].map(bytesFromText)],
    ["GET k # it's gone", ['GET', 'k']],
    ['SET #fff #', ['SET', '#fff', '#']],
    ['SORT l GET # GET w_*', ['SORT', 'l', 'GET', '#', 'GET', 'w_*']],
  ])('%s', (line, words) => expect(splitWords(line).words).toEqual(words))

  test('any bytes survive quoting', () => {
    const word = fc.uint8Array().map((array) => String.fromCharCode(...array))
    const survives = (words) => {
      expect(splitWords(words.map(quote).join(' ')).words).toEqual(words)
    }
    fc.assert(fc.property(fc.array(word), survives), { seed: 1 })
  })
})

describe('what people paste', () => {
  test.each([
    '\ufeffSET k v\r\n',
    '# note\n\n  SET k v  \r',
    '```redis\nSET k v\n```',
    '>SET k v\nOK',
    'redis> SET k v\n1) "unclosed',
    'cache-1.example:6380[2](TX)> SET k v\nrole:master',
    '127.0.0.1:6379(subscribed mode)> SET k v',
    '[::1]:6379> SET k v\n[::1]:6379>',
    'redis 127.0.0.1:6379> SET k v',
    '$ redis-cli -h localhost -p 6379\nlocalhost:6379> SET k v',
    "[root@box ~]# redis-cli --raw SET k 'v'\nOK",
    'redis-cli SET k v',
    'me@laptop ~ % docker exec -it cache redis-cli SET k v',
    '\x1b[1;32mredis>\x1b[0m SET k v',
  ])('%j', (text) => expect(commandsOf(text)).toEqual([['default', 'SET', 'k', 'v']]))

  test('a client is one client, however it is written', () => {
    const clients = commandsOf('A: PING\na:PING\nA：PING\nA@Redis1: PING').map(([client]) => client)
    expect(clients).toEqual(['A', 'A', 'A', 'A'])
    expect(commandsOf('A: redis> PING\n> B: PING')).toEqual([
      ['A', 'PING'],
      ['B', 'PING'],
    ])
  })

  test('durations have units', () => {
    const { steps } = parseScript('@sleep 250ms\n@SLEEP 1.5S\n@sleep 2 m # rest\n@sleep 1h').script
    expect(steps.map(({ ms }) => ms)).toEqual([250, 1500, 120_000, 3_600_000])
  })
})

describe('a bad line has its number and cause', () => {
  test.each([
    ['SET k "v', 'open-quote'],
    ['SET k "v"x', 'after-quote'],
    ['SET k “a b”', 'curly-quote'],
    ['RPUSH l a // note', 'unclear-comment'],
    ['RPUSH l a   #note', 'unclear-comment'],
    ['redis-cli --eval lock.lua k', 'shell-option'],
    ['redis-cli -r -1 PING', 'shell-option'],
    ['redis-cli EVAL "return 1\nGET k', 'open-shell-quote'],
    ['redis-cli SET colour #fff', 'unclear-comment'],
    ['redis-cli SET k “a b”', 'curly-quote'],
    ['0 INCR n', 'bad-repeat'],
    ['99999999999 INCR n', 'bad-repeat'],
    ['redis[16]> GET k', 'no-database'],
    ['connect 127.0.0.1 6380', 'connect'],
    ['*2\n$3\nGET', 'resp-count'],
    ['*2\n$3\nGET\n$1\n张', 'resp-length'],
    ['redis-cli KEYS k | wc', 'shell-syntax'],
    ['redis-cli SET k "$HOME"', 'shell-syntax'],
    ['G\0E\0T\0', 'control-character'],
    ['A:', 'no-command'],
    ['redis1: GET k', 'client-is-node'],
    ['A: @sleep 1s', 'directive-with-client'],
    ['A@redis2: GET k', 'unknown-node'],
    ['@crash redis9', 'unknown-target'],
    ['@resume redis1', 'node-is-up'],
    ['@slep 1s', 'unknown-directive'],
    ['@sleep 5', 'bad-duration'],
    ['@sleep -1s', 'bad-duration'],
    ['@sleep 8760h', 'too-long'],
    ['@crash', 'usage'],
    ['@expect', 'usage'],
    ['@say \u3000', 'nothing-to-say'],
    [`@say ${'长'.repeat(LIMITS.sayCharacters + 1)}`, 'says-too-much'],
    ['@expect OK', 'nothing-to-expect'],
    ['@config all "hz 1\\nport" 1', 'bad-config-name'],
    ['@topology replicas 17', 'too-many-replicas'],
    ['@topology sentinel 10', 'bad-sentinel-count'],
    ['@topology sentinel 5 quorum 6', 'bad-quorum'],
    ['@topology sentinel quorum 0', 'bad-quorum'],
    ['@topology cluster 2', 'bad-shard-count'],
    ['@lag redis1 redis2 5ms', 'unknown-target'],
    ['@lag redis1 redis1 5ms', 'same-ends'],
    ['@lag redis1 redis1 2h', 'too-much-lag'],
    ['@partition redis1', 'cuts-nothing'],
  ])('%j', (line, key) => {
    const { problems } = parseScript(`# first\n${line}`)
    expect(problems).toMatchObject([{ line: 2, key }])
    expect(problems[0].messageIn('zh')).not.toBe(problems[0].messageIn('en'))
  })

  test.each([
    ['too-large', `SET k ${'张'.repeat(LIMITS.bytes / 3)}`],
    ['too-many-lines', 'PING\n'.repeat(LIMITS.lines + 1)],
    ['too-many-clients', Array.from({ length: LIMITS.clients + 1 }, (_, at) => `c${at}: PING`).join('\n')],
    ['two-servers', 'localhost:6379> SET k v\nlocalhost:6380> GET k\nlocalhost:6380> GET k'],
    ['two-servers', 'localhost:6379> PING\n10.0.0.1:6379> SET k v\n10.0.0.2:6379> GET k'],
    ['two-servers', 'redis-cli SET k v\nredis-cli -p 6380 GET k'],
    ['no-database', '@topology cluster\nredis[1]> GET k'],
    ['late-topology', 'PING\n@topology single'],
    ['reply-in-transaction', 'MULTI\nCLIENT REPLY OFF'],
    ['node-is-down', '@crash redis1\n@pause redis1'],
  ])('%s', (key, text) => expect(parseScript(text).problems).toMatchObject([{ key }]))

  test('no text makes the parser throw', () => {
    const piece = fc.constantFrom(
      ...'@ : > " \' \\ # \n A redis-cli redis1 expect sleep config 1s ＠ -n ^C *1 $1 ``` --- 1.5 [0] 3 exit'.split(
        ' ',
      ),
      ' ',
    )
    const parses = (pieces) => {
      for (const problem of parseScript(pieces.join('')).problems)
        expect(problem.messageIn('en')).not.toBe('')
    }
    fc.assert(fc.property(fc.array(piece, { maxLength: 20, size: 'max' }), parses), {
      seed: 1,
      numRuns: 3000,
    })
  })
})

test.each([
  ['1) 1) "a"  2) "b"', '1) 1) "a"\n   2) "b"', true],
  ['"a b"', '"a  b"', false],
  ['OK', '"OK"', false],
  ['(integer) 1', '(integer) 12', false],
  ['(integer) 1   # one', '(integer) 1', true],
  ['* # Memory *', '# Server', false],
  ['"张"', '"\\xe5\\xbc\\xa0"', true],
  ['a*b*b', 'ab', false],
  ['(error) *type*', '(error) wrong type', true],
])('@expect %s against %j', (expected, reply, isMet) => {
  expect(patternsOf(expected).some((pattern) => matches(pattern, flatten(reply)))).toBe(isMet)
})
