import type { Command } from '../src/resp/reply.ts'

/** Of each of the five types, so 10,000 in all. */
const KEYS_PER_TYPE = 2000
// Coprime with the number of keys, so that a round visits each once, and not in the order they were made.
const STRIDE = 773

/** In a template, `#` is the key's number and `+` the next key's. */
export function expand(template: string): Command[] {
  return Array.from({ length: KEYS_PER_TYPE }, (_, index) => {
    const number = (index * STRIDE) % KEYS_PER_TYPE
    const next = (number + 1) % KEYS_PER_TYPE
    return template.replaceAll('#', String(number)).replaceAll('+', String(next)).split(' ')
  })
}

export const FILL = [
  'SET s:# 1000',
  'HSET h:# a 1 b 2 c 3 d 4 e 5 name alice city paris role admin',
  'RPUSH l:# a b c d e f g h',
  'SADD t:# a b c d e f g h',
  'ZADD z:# 1 a 2 b 3 c 4 d 5 e 6 f 7 g 8 h',
].flatMap(expand)

export interface Case {
  readonly command: string
  /** Untimed, so that the command has work to do, and leaves the data as it found it. */
  readonly before?: string
  readonly after?: string
}

export const CASES: readonly Case[] = [
  { command: 'GET s:#' },
  { command: 'SET s:# value:#', after: 'SET s:# 1000' },
  { command: 'SETEX s:# 1000 value:#', after: 'SET s:# 1000' },
  { command: 'SETNX s:# 1000', before: 'DEL s:#' },
  { command: 'GETSET s:# 1000' },
  { command: 'GETDEL s:#', after: 'SET s:# 1000' },
  { command: 'MGET s:# s:+' },
  { command: 'MSET s:# 1000 s:+ 1000' },
  { command: 'INCR s:#' },
  { command: 'DECR s:#' },
  { command: 'INCRBY s:# 5' },
  { command: 'DECRBY s:# 5' },
  { command: 'INCRBYFLOAT s:# 0.1', after: 'SET s:# 1000' },
  { command: 'APPEND s:# tail', after: 'SET s:# 1000' },
  { command: 'STRLEN s:#' },
  { command: 'GETRANGE s:# 1 2' },
  { command: 'SETRANGE s:# 1 00' },
  { command: 'GETBIT s:# 3' },
  { command: 'EXISTS s:#' },
  { command: 'TYPE s:#' },
  { command: 'DEL s:#', after: 'SET s:# 1000' },
  { command: 'EXPIRE s:# 1000', after: 'PERSIST s:#' },
  { command: 'TTL s:#' },
  { command: 'PERSIST s:#', before: 'EXPIRE s:# 1000' },
  { command: 'RENAME s:# r:#', after: 'RENAME r:# s:#' },

  { command: 'HGET h:# name' },
  { command: 'HSET h:# extra #', after: 'HDEL h:# extra' },
  { command: 'HSETNX h:# extra #', after: 'HDEL h:# extra' },
  { command: 'HMSET h:# a 1 b 2' },
  { command: 'HMGET h:# a name' },
  { command: 'HDEL h:# extra', before: 'HSET h:# extra #' },
  { command: 'HEXISTS h:# name' },
  { command: 'HINCRBY h:# a 1' },
  { command: 'HINCRBYFLOAT h:# b 0.1', after: 'HSET h:# b 2' },
  { command: 'HLEN h:#' },
  { command: 'HSTRLEN h:# name' },
  { command: 'HKEYS h:#' },
  { command: 'HVALS h:#' },
  { command: 'HGETALL h:#' },

  { command: 'LPUSH l:# item', after: 'LPOP l:#' },
  { command: 'RPUSH l:# item', after: 'RPOP l:#' },
  { command: 'LPOP l:#', before: 'LPUSH l:# item' },
  { command: 'RPOP l:#', before: 'RPUSH l:# item' },
  { command: 'LLEN l:#' },
  { command: 'LINDEX l:# 3' },
  { command: 'LRANGE l:# 0 -1' },
  { command: 'LSET l:# 3 d' },
  { command: 'LINSERT l:# BEFORE d item', after: 'LREM l:# 1 item' },
  { command: 'LREM l:# 1 item', before: 'RPUSH l:# item' },
  { command: 'LTRIM l:# 0 7', before: 'RPUSH l:# item' },
  { command: 'RPOPLPUSH l:# l:+' },
  { command: 'LMOVE l:# l:+ LEFT RIGHT' },

  { command: 'SADD t:# extra', after: 'SREM t:# extra' },
  { command: 'SREM t:# extra', before: 'SADD t:# extra' },
  { command: 'SISMEMBER t:# c' },
  { command: 'SMISMEMBER t:# c x' },
  { command: 'SCARD t:#' },
  { command: 'SMEMBERS t:#' },
  { command: 'SRANDMEMBER t:#' },
  { command: 'SPOP t:#', after: 'SADD t:# a b c d e f g h' },
  { command: 'SMOVE t:# t:+ m#', before: 'SADD t:# m#', after: 'SREM t:+ m#' },
  { command: 'SINTER t:# t:+' },
  { command: 'SUNION t:# t:+' },
  { command: 'SDIFF t:# t:+' },

  { command: 'ZADD z:# 4.5 extra', after: 'ZREM z:# extra' },
  { command: 'ZREM z:# extra', before: 'ZADD z:# 4.5 extra' },
  { command: 'ZSCORE z:# c' },
  { command: 'ZINCRBY z:# 2.5 c', after: 'ZADD z:# 3 c' },
  { command: 'ZCARD z:#' },
  { command: 'ZCOUNT z:# 2 6' },
  { command: 'ZRANK z:# c' },
  { command: 'ZREVRANK z:# c' },
  { command: 'ZRANGE z:# 0 -1 WITHSCORES' },
  { command: 'ZREVRANGE z:# 0 4' },
  { command: 'ZRANGEBYSCORE z:# 2 6' },
  { command: 'ZREVRANGEBYSCORE z:# 6 2' },
  { command: 'ZPOPMIN z:#', after: 'ZADD z:# 1 a' },
  { command: 'ZPOPMAX z:#', after: 'ZADD z:# 8 h' },
  { command: 'ZREMRANGEBYRANK z:# 0 0', after: 'ZADD z:# 1 a' },
  { command: 'ZREMRANGEBYSCORE z:# 0 1', after: 'ZADD z:# 1 a' },
]

/** Four commands of each type. The collections end as they began. */
const MIX = [
  ['SET s:# #', 'HSET h:# extra #', 'LPUSH l:# item', 'SADD t:# extra', 'ZADD z:# 4.5 extra'],
  ['GET s:#', 'HGET h:# name', 'LRANGE l:# 0 4', 'SISMEMBER t:# c', 'ZRANGE z:# 0 4'],
  ['INCR s:#', 'HGETALL h:#', 'LLEN l:#', 'SMEMBERS t:#', 'ZSCORE z:# c'],
  ['GET s:+', 'HDEL h:# extra', 'RPOP l:#', 'SREM t:# extra', 'ZREM z:# extra'],
]

/** Each command is of another type than the last. */
export const MIXED: readonly Command[] = MIX.flatMap((templates) => {
  const columns = templates.map(expand)
  return columns[0]!.flatMap((_, index) => columns.map((column) => column[index]!))
})
