import { expect, test } from 'vitest'
import { play } from '../model/testing/scripts.ts'
import { laterRedisNotes } from '../scenario/later-redis/origin.ts'
import { planOf } from '../scenario/setup.ts'

const NOTED = [
  ['HEXPIRE h 10 FIELDS 1 f', 'HEXPIRE came with Redis 7.4'],
  ['waitaof 1 0 0', 'WAITAOF came with Redis 7.2'],
  ['CLIENT SETINFO lib-name x', 'CLIENT SETINFO came with Redis 7.2'],
  ['VADD v VALUES 1 1 a', 'Redis 8.0'],
  ['XDELEX s IDS 1 1-1', 'Redis 8.2'],
  ['ZRANK z a WITHSCORE', 'ZRANK has taken WITHSCORE since Redis 7.2'],
  ['HSCAN h 0 NOVALUES', 'NOVALUES since Redis 7.4'],
  ['CLIENT KILL MAXAGE 10', 'CLIENT KILL has taken MAXAGE'],
  ['XREAD STREAMS s +', 'XREAD has taken +'],
  ['BITOP DIFF d a b', 'DIFF since Redis 8.2'],
  ['XADD s KEEPREF * f v', 'KEEPREF since Redis 8.2'],
  ['XTRIM s MAXLEN 1 ACKED', 'ACKED since Redis 8.2'],
  ['SET k v IFEQ old', 'IFEQ since Redis 8.4'],
  ['XREADGROUP GROUP g c CLAIM 10 STREAMS s >', 'CLAIM since Redis 8.4'],
  ['BF.ADD b x', 'RedisBloom'],
  ['json.set j $ 1', 'RedisJSON'],
  ['CL.THROTTLE k 1 1 1', 'redis-cell'],
  [`EVAL "return redis.call('TS.ADD', 't', 1, 1)" 0`, 'RedisTimeSeries'],
]
const PLAIN = [
  'HSET h f v',
  'NOPE',
  'NO.PE',
  'SET k ifeq',
  'SET ifeq v nope',
  'ZRANK z withscore',
  'GET hexpire x',
]

test('only a line that fails for being of a later Redis or a module gets a note', async () => {
  const { setup, trace } = await play([...PLAIN, ...NOTED.map(([line]) => line)].join('\n'))
  expect(laterRedisNotes(planOf(setup).script.steps, trace, 'en')).toEqual(
    NOTED.map(([, text], at) => ({ line: PLAIN.length + at + 1, text: expect.stringContaining(text) })),
  )
})
