import fc from 'fast-check'
import { all, key, lines, some } from '../words.ts'

export const random = fc.oneof(
  all('MULTI EXEC EXEC EXEC DISCARD UNWATCH'),
  all('WATCH', some(key, 2, 1)),
  all('SET', key, 'v'),
  all('DEL INCR', key),
)

const attempt = 'MULTI; PING; EXEC'

export const cases = {
  'HELLO changes the protocol in the middle of a transaction': lines(
    `HSET h f v; MULTI; HGETALL h; GET k; HELLO 3; HGETALL h; GET k; HELLO 2; HGETALL h; EXEC; GET k`,
  ),
  'WATCH follows writes, whatever they store': lines(`SET k v; WATCH k; B: SET k v; ${attempt}
    WATCH k; B: SET k w NX; B: GET k; B: DEL other; ${attempt}; WATCH k; B: EXPIRE k 100; ${attempt}
    WATCH none; B: SET none v; B: DEL none; ${attempt}; WATCH k; B: SELECT 1; B: SET k v; ${attempt}`),
  'a flush touches only the keys that it removes': lines(`WATCH k; B: FLUSHALL; ${attempt}
    SET k v; WATCH k; B: FLUSHDB; ${attempt}`),
  'EXEC, DISCARD and UNWATCH each end a watch': lines(`WATCH k; UNWATCH; SET k 1; ${attempt}
    WATCH k; MULTI; DISCARD; SET k 2; ${attempt}; WATCH k; ${attempt}; SET k 3; ${attempt}
    WATCH k; MULTI; UNWATCH; B: SET k 4; EXEC; WATCH k; EXEC x; SET k 5; ${attempt}`),
  'a key that dies while it is watched aborts': lines(`SET k v PX 300; WATCH k; B: WAIT 1 400; ${attempt}`),
  'a refusal spoils a transaction, and a failure does not': lines(`MULTI; GET; SET k v; EXEC; EXISTS k
    MULTI; SET k v; INCR k; MULTI; WATCH k; GET k; EXEC`),
}
