import fc from 'fast-check'
import { all, junk, key, lines, maybe, number, pick, some, usually } from '../words.ts'

const name = usually(pick('app worker-1'), junk)
const settingName = usually(
  pick(
    'maxmemory MaxMemory-Policy *-ziplist-* hash-max-* lua-time-limit s?t-max* [l]fu* key-load-delay key-*',
  ),
  junk,
)
// No client has this id or address.
const killFilter = fc.oneof(
  all('ID', usually(pick('99999999 0 -1'), junk)),
  all('TYPE', usually(pick('master slave REPLICA'), junk)),
  all('ADDR LADDR', 'nowhere:1'),
  all('USER', junk),
)

export const random = fc.oneof(
  all('DBSIZE TIME LASTSAVE READONLY READWRITE ASKING'),
  all('SELECT', usually(pick('0 1 15 16 -1 2147483648'), junk)),
  all('FLUSHDB FLUSHALL', some(pick('SYNC async x'), 2)),
  all('FUNCTION', 'FLUSH', some(pick('SYNC async x'), 2)),
  all('PING ECHO nonesuch', some(junk, 2)),
  all('CLIENT', 'SETNAME GETNAME nonesuch', maybe(name)),
  all('CLIENT', 'ID INFO UNPAUSE'),
  all('CLIENT', 'NO-EVICT', 'on OFF x'),
  all('CLIENT', 'UNBLOCK', usually(pick('99999999 0'), junk), some(pick('timeout ERROR x'), 2)),
  all('CLIENT', 'KILL', killFilter, maybe('SKIPME', 'yes NO x')),
  all(
    'CLIENT',
    'LIST',
    fc.oneof(all('TYPE', 'pubsub master x'), all('ID', some(pick('99999999 -1 x'), 2, 1))),
  ),
  all('HELLO', maybe('2 3 3 1 4 x', maybe('AUTH', 'default x', 'secret'), maybe('SETNAME', name))),
  all('AUTH', some(pick('default secret'), 3)),
  all('RESET'),
  // Each type's family compares its own sizes, where the data determines them.
  all('MEMORY', 'USAGE', 'absent', maybe('SAMPLES x', number)),
  all('CONFIG', 'GET', some(settingName, 3, 1)),
  all('CONFIG', 'SET', 'databases dir nonesuch', number),
  all('INFO', some(pick('keyspace KEYSPACE cluster nonesuch'), 3, 2)),
  all('COMMAND', 'INFO', some(pick('get SET config config|get nonesuch get|x'), 2, 1)),
  all('COMMAND', 'GETKEYS', 'GET SET MSET DEL PING nonesuch', some(key, 4, 1)),
  all('CLUSTER', 'INFO SLOTS NODES KEYSLOT HELP x', maybe(key)),
  all('DEBUG', 'SLEEP JMAP', maybe('0')),
)

export const cases = {
  'replication commands':
    lines(`ROLE; WAIT 0 0; WAIT 1 1; WAIT x 0; WAIT 1 x; WAIT 1 -1; WAIT 0 9223372036854775807
      REPLICAOF no one; SLAVEOF no one; REPLICAOF 127.0.0.1 x; SLAVEOF 127.0.0.1 65536; REPLCONF; REPLCONF a
      REPLCONF a b; REPLCONF listening-port x; REPLCONF capa eof; PSYNC a x; MULTI; PSYNC a 1; EXEC; INFO nonesuch`),
  'CLIENT KILL':
    lines(`CLIENT; CLIENT KILL; CLIENT KILL TYPE x; CLIENT KILL TYPE slave x; CLIENT KILL nowhere:1
      CLIENT KILL ID 0; CLIENT KILL ID 99999999; CLIENT KILL SKIPME x; CLIENT KILL a b; CONFIG; CONFIG x
      CLIENT KILL USER x; CLIENT KILL USER default TYPE master; CLIENT KILL TYPE normal TYPE master`),
  'long unknown names': [
    ['x'.repeat(200), 'y'.repeat(100), 'z'.repeat(100), 'w'],
    ['SCRIPT', 'x'.repeat(200)],
  ],
  'a client describes itself':
    lines(`HELLO; HELLO 2 SETNAME app; AUTH default x; CLIENT ID; SELECT 3; CLIENT NO-EVICT on; WATCH k; B: SELECT 3
      B: SET k v; MULTI; PING; CLIENT INFO; EXEC; CLIENT INFO; MULTI; RESET; CLIENT INFO; EXEC; SUBSCRIBE c; CLIENT LIST; RESET; PUBLISH c m
      CLIENT LIST TYPE pubsub; CLIENT GETNAME; CLIENT UNBLOCK 99999999; TIME; LASTSAVE; FUNCTION FLUSH`),
  'saving and shutting down, where no process forks or ends':
    lines(`SET k v; SAVE; SAVE x; BGSAVE x; BGSAVE SCHEDULE x; BGREWRITEAOF x; SHUTDOWN x; SHUTDOWN ABORT
      SHUTDOWN ABORT NOW; SHUTDOWN SAVE NOSAVE; MULTI; SAVE; SHUTDOWN ABORT; EXEC`),
  'every setting': [
    ['CONFIG', 'SET', 'save', '', 'repl-diskless-sync-delay', '5'],
    ['CONFIG', 'GET', '*'],
  ],
  'CONFIG SET changes all or nothing':
    lines(`CONFIG SET lfu-log-factor 3 lfu-decay-time x; CONFIG SET lfu-log-factor 3 LFU-log-factor 4
      CONFIG SET lfu-log-factor x nonesuch 1; CONFIG SET lfu-log-factor 3 databases 1; CONFIG SET lfu-log-factor 3 hz
      CONFIG GET lfu*; CONFIG SET lua-time-limit 1 busy-reply-threshold 2 lfu-log-factor 3; CONFIG GET lfu* lua* busy*
      CONFIG SET lua-time-limit 5000 lfu-log-factor 10`),
  statistics:
    lines(`SAVE; CONFIG RESETSTAT; SET k v EX 100; GET k; GET x; INCR k; GET; nonesuch; EVALSHA x 0; MULTI; INCR k; EXEC
      EVAL return(redis.call('incr','k')) 0; EVAL redis.pcall('incr','k') 0; EVAL error('x') 0; SELECT 2; SET k v
      INFO commandstats; INFO errorstats; INFO stats; INFO keyspace server; INFO persistence memory cpu modules`),
  'MEMORY USAGE': [
    ...[0, 5, 31, 32, 44, 45, 300, 70_000].flatMap((length) => [
      ['SET', 'k'.repeat(length), 'v'.repeat(length)],
      ['MEMORY', 'USAGE', 'k'.repeat(length)],
    ]),
    ...lines('SET n 5; MEMORY USAGE n; MEMORY USAGE x; MEMORY USAGE n SAMPLES; MEMORY USAGE n x 1'),
  ],
  'the slow log': [
    ...lines('CLIENT SETNAME app; CONFIG SET slowlog-log-slower-than 0 slowlog-max-len 9; SLOWLOG RESET'),
    ['SET', 'k', 'v'.repeat(130)],
    ['DEL', ...'abcdefghijklmnopqrstuvwxyz0123456789'.split('')],
    ...lines(`AUTH default secret; HELLO 2 AUTH default secret SETNAME b; MULTI; PING; EXEC; SLOWLOG GET -1
      SLOWLOG GET 1; SLOWLOG GET -2; SLOWLOG GET 1 1; SLOWLOG LEN
      CONFIG SET slowlog-log-slower-than 10000 slowlog-max-len 128; SLOWLOG RESET`),
  ],
  COMMAND:
    lines(`COMMAND; COMMAND COUNT; COMMAND LIST; COMMAND LIST FILTERBY PATTERN client|*; COMMAND LIST x; COMMAND DOCS
      COMMAND LIST FILTERBY MODULE x; COMMAND DOCS get nonesuch; COMMAND INFO; COMMAND INFO eval x; COMMAND x
      COMMAND GETKEYS EVAL s 0; COMMAND GETKEYS EVAL s 2 a b c; COMMAND GETKEYS EVAL s 3 a; COMMAND GETKEYS MEMORY USAGE k
      COMMAND GETKEYS SPUBLISH c m; COMMAND GETKEYS LMPOP 9 a LEFT; COMMAND GETKEYS ZUNIONSTORE d 2 a b`),
  HELP: lines('CLIENT HELP; COMMAND HELP; CONFIG HELP; MEMORY HELP; SLOWLOG HELP'),
  'CLIENT PAUSE':
    lines(`CLIENT PAUSE x; CLIENT PAUSE -1; CLIENT PAUSE 1 x; CLIENT PAUSE 1 all x; CLIENT PAUSE 60000 WRITE
      B: SET k v &; C: MULTI; C: PUBLISH c m &; GET k; CLIENT UNPAUSE; B: ...; C: ...; GET k; CLIENT PAUSE 5; PING`),
  'a client describes its tracking': lines(
    `CLIENT TRACKINGINFO; CLIENT TRACKING on OPTIN; CLIENT CACHING yes; CLIENT TRACKINGINFO; CLIENT GETREDIR`,
  ),
  'CLIENT REPLY': lines('CLIENT REPLY x; CLIENT REPLY ON'),
  MONITOR: lines('MULTI; MONITOR; EXEC; MONITOR; GET k'),
}
