/**
 * One session with a cluster of three masters, of which redis1 has the replica redis4. Each line is a node and a command.
 * `<redis2>` is that node's id. `redis2'` is a second connection. `& ` sends without reading, and `read` reads.
 * A line with ` ~ ` is no comparison: it waits for gossip, until the reply matches the pattern.
 * Keys b and {b}… are in slot 3300 of redis1, c is in 7365 of redis2, and a in 15495 of redis3.
 */
export const CLUSTER_SESSION = String.raw`
redis1 SET b 1
redis1 SET a 1
redis1 MGET b a
redis1 MGET a b
redis1 MSET {b}1 x {b}2 y
redis1 WAIT 1 5000
redis1 CLUSTER KEYSLOT {user}x
redis1 CLUSTER MYID
redis1 SELECT 0
redis1 SELECT 1
redis1 SELECT 99
redis1 SELECT x
redis1 MOVE b 1
redis1 SWAPDB 0 1
redis1 COPY b {b}3 DB 1
redis1 COPY b {b}3 DB 0
redis1 REPLICAOF NO ONE
redis1 SORT {b}l BY w*
redis1 SORT {b}l BY nosort
redis1 SORT {b}l GET #
redis1 SORT {b}l STORE a
redis1 ZUNIONSTORE {b}z 2 {b}x a
redis1 XREAD STREAMS a 0
redis1 OBJECT ENCODING a
redis1 WATCH a
redis1 INFO cluster
redis1 CONFIG GET cluster-enabled
redis1 MULTI
redis1 GET a
redis1 EXEC
redis1 MULTI
redis1 GET b
redis1 GET f
redis1 EXEC
redis1 EXEC
redis4 GET b
redis4 READONLY
redis4 GET b
redis4 GET c
redis4 SET b 2
redis4 FLUSHALL
redis4 EVAL "return redis.call('get',KEYS[1])" 1 b
redis4 EVAL "return redis.call('set',KEYS[1],1)" 1 b
redis4 EVAL "#!lua\nreturn 1" 1 b
redis4 EVAL "#!lua flags=no-writes\nreturn 1" 1 b
redis4 READWRITE
redis4 GET b
redis1 EVAL "return 1" 1 a
redis1 EVAL "return 1" 2 b a
redis1 EVAL "return redis.call('get','a')" 0
redis1 EVAL "return redis.call('mget','b','f')" 0
redis1 EVAL "return redis.call('get','f')" 1 b
redis1 EVAL "#!lua\nreturn redis.call('get','f')" 1 b
redis1 EVAL "#!lua\nredis.call('get','b') return redis.call('get','f')" 0
redis1 EVAL "#!lua flags=allow-cross-slot-keys\nreturn redis.call('get','f')" 1 b
redis1 EVAL "#!lua flags=no-cluster\nreturn 1" 0
redis3' SUBSCRIBE news
redis1 PUBLISH news hello
redis3' read
redis4' SSUBSCRIBE b
redis2 SSUBSCRIBE b
redis2 SPUBLISH b x
redis1 SPUBLISH b x
redis4' read
redis1 CLUSTER COUNTKEYSINSLOT 3300
redis1 CLUSTER COUNTKEYSINSLOT 16384
redis1 CLUSTER COUNTKEYSINSLOT x
redis1 CLUSTER GETKEYSINSLOT 3300 3
redis1 CLUSTER GETKEYSINSLOT 3300 -1
redis1 CLUSTER ADDSLOTS 1
redis1 CLUSTER ADDSLOTS 1 x
redis1 CLUSTER DELSLOTS 1 1
redis1 CLUSTER DELSLOTSRANGE 2 1
redis1 CLUSTER DELSLOTSRANGE 1 2 3
redis1 CLUSTER REPLICATE <redis1>
redis1 CLUSTER REPLICATE <redis2>
redis1 CLUSTER REPLICATE <redis4>
redis1 CLUSTER REPLICATE nobody
redis1 CLUSTER REPLICAS <redis4>
redis1 CLUSTER REPLICAS <redis2>
redis1 CLUSTER COUNT-FAILURE-REPORTS <redis2>
redis1 CLUSTER FAILOVER
redis4 CLUSTER FAILOVER soon
redis4 CLUSTER FAILOVER FORCE now
redis4 CLUSTER SETSLOT 1 STABLE
redis1 CLUSTER SETSLOT 16384 STABLE
redis1 CLUSTER SETSLOT 1 STABLE x
redis1 CLUSTER SETSLOT 1 NODE
redis1 CLUSTER SETSLOT 1 NODE nobody
redis1 CLUSTER SETSLOT 1 MIGRATING nobody
redis1 CLUSTER SETSLOT 1 MIGRATING <redis4>
redis1 CLUSTER SETSLOT 1 IMPORTING <redis2>
redis1 CLUSTER SETSLOT 7365 MIGRATING <redis2>
redis1 MIGRATE redis2 6379 b 0 1000
redis1 RPUSH {b}list p q
redis1 PEXPIRE {b}list 500000
redis1' & BLPOP {b}queue 0
redis1 INFO clients ~ blocked_clients:1
redis2 CLUSTER SETSLOT 3300 IMPORTING <redis1>
redis1 CLUSTER SETSLOT 3300 MIGRATING <redis2>
redis1 CLUSTER NODES
redis2 CLUSTER NODES
redis1 GET b
redis1 GET {b}new
redis1 MGET b {b}new
redis1 MGET {b}new {b}other
redis2 GET b
redis2 ASKING
redis2 SET {b}2 taken
redis2 GET {b}2
redis2 ASKING
redis2 MGET {b}2 b
redis2 ASKING
redis2 MULTI
redis2 GET {b}2
redis2 STRLEN {b}2
redis2 EXEC
redis2 GET {b}2
redis1 MIGRATE redis2 6379 {b}none 0 1000
redis1 MIGRATE redis2 6379 b 0 1000 KEYS b
redis1 MIGRATE redis2 6379 b 0 1000 SOON
redis1 MIGRATE redis2 6379 b 0 x
redis1 MIGRATE redis2 6379 b 0 1000 COPY
redis1 MIGRATE redis2 6379 "" 0 1000 KEYS b {b}1 {b}2 {b}none
redis1 CLUSTER GETKEYSINSLOT 3300 10
redis1 CLUSTER SETSLOT 3300 NODE <redis2>
redis1 MIGRATE redis2 6379 "" 0 1000 REPLACE KEYS b {b}2 {b}3 {b}list
redis1 GET b
redis1 WAIT 1 5000
redis4 DBSIZE
redis2 CLUSTER SETSLOT 3300 NODE <redis2>
redis1 CLUSTER SETSLOT 3300 NODE <redis2>
redis1' read
redis4' read
redis1 GET b
redis2 MGET b {b}1 {b}2
redis2 LRANGE {b}list 0 -1
redis2 PERSIST {b}list
redis2 CLUSTER BUMPEPOCH
redis3 GET b ~ redis2
redis3 CLUSTER SHARDS ~ "replica","replication-offset",[1-9]
redis3 CLUSTER SLOTS
redis3 CLUSTER SHARDS
redis3 CLUSTER INFO
redis2' HELLO 3 ~ "proto",3
redis2' CLUSTER SHARDS ~ "replica","replication-offset",[1-9]
redis2' CLUSTER SLOTS
redis2' CLUSTER SHARDS
redis2' CLUSTER INFO
redis2' CLUSTER NODES
redis1 SET f kept
redis4 CLUSTER FAILOVER
redis1 GET f ~ MOVED
redis4 GET f
redis3 CLUSTER NODES ~ redis1:6379@16379 slave
redis3 CLUSTER NODES
redis1 ROLE ~ "connected"
redis1 CLUSTER FAILOVER TAKEOVER
redis1 GET f ~ kept
redis3 CLUSTER NODES ~ redis4:6379@16379 slave
redis3 CLUSTER NODES
redis3 CLUSTER DELSLOTS 15495
redis3 GET a
redis3 GET d
redis3 EVAL "return redis.call('get','d')" 0
redis3 CLUSTER INFO
redis3 CONFIG SET cluster-allow-reads-when-down yes
redis3 GET d
redis3 SET d 1
redis3 EVAL "return redis.call('set','d',1)" 0
redis3 SPUBLISH d x
redis3 CLUSTER ADDSLOTSRANGE 15495 15495
redis3 SET a 1
`
  .trim()
  .split('\n')
