import fc from 'fast-check'
import { all, junk, lines, pick, some, usually } from '../words.ts'

export const random = fc.oneof(
  all('DBSIZE'),
  all('SELECT', usually(pick('0 1 15 16 -1 2147483648'), junk)),
  all('FLUSHDB FLUSHALL', some(pick('SYNC async x'), 2)),
  all('PING ECHO nonesuch', some(junk, 2)),
  all('CLIENT', 'SETNAME GETNAME nonesuch', some(junk, 1)),
)

export const cases = {
  'replication commands':
    lines(`ROLE; WAIT 0 0; WAIT 1 1; WAIT x 0; WAIT 1 x; WAIT 1 -1; WAIT 0 9223372036854775807
      REPLICAOF no one; REPLICAOF 127.0.0.1 x; SLAVEOF 127.0.0.1 65536; REPLCONF; REPLCONF a; REPLCONF a b
      REPLCONF listening-port x; REPLCONF capa eof; PSYNC a x; MULTI; PSYNC a 1; EXEC; INFO nonesuch`),
  'CLIENT KILL':
    lines(`CLIENT; CLIENT KILL; CLIENT KILL TYPE x; CLIENT KILL TYPE pubsub; CLIENT KILL TYPE slave x
      CLIENT KILL ID 0; CLIENT KILL ID 99999999; CLIENT KILL SKIPME x; CLIENT KILL a b; CONFIG; CONFIG x`),
  'long unknown names': [
    ['x'.repeat(200), 'y'.repeat(100), 'z'.repeat(100), 'w'],
    ['SCRIPT', 'x'.repeat(200)],
  ],
}
