import fc from 'fast-check'
import { all, badTime, farMs, farSeconds, junk, key, lines, pick, some, usually } from '../words.ts'

const conditions = some(usually(pick('NX XX GT lt'), junk), 2)

export const random = fc.oneof(
  all('SET', key, 'v'),
  all('PERSIST EXPIRETIME PEXPIRETIME', key),
  all('DEL EXISTS', key, some(key, 2)),
  all('EXPIREAT', key, usually(farSeconds, badTime), conditions),
  all('PEXPIREAT', key, usually(farMs, badTime), conditions),
  all('EXPIRE PEXPIRE', key, badTime, conditions),
)

export const cases = {
  'relative times':
    lines(`TTL k; PTTL k; SET k v; TTL k; SET k v EX 100; TTL k; SET k 1 KEEPTTL; INCR k; TTL k
      EXPIRE k 50 GT; PEXPIRE k 50000 LT; TTL k; SET k v PX 7000; TTL k; SET k v; PTTL k; SET k v PXAT 1; GET k`),
}
