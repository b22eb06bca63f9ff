import type { TermId } from './spellings.ts'

export const en: Record<TermId, { readonly name: string; readonly definition: string }> = {
  string: {
    name: 'String',
    definition:
      'The simplest type: one value of up to 512 MB under a key. It may hold text, bytes, or a number that `INCR` changes.',
  },
  hash: {
    name: 'Hash',
    definition:
      'Named fields under one key, each of which can be read or changed alone. In Redis 7.0 only the whole key can expire.',
  },
  list: {
    name: 'List',
    definition:
      'A sequence of values that is quick to add to and take from at either end. It suits queues and lists of the latest items.',
  },
  set: {
    name: 'Set',
    definition:
      'Distinct members in no order. It tells at once whether something is a member, which suits likes, tags and blacklists.',
  },
  'sorted-set': {
    name: 'Sorted set',
    definition:
      'Distinct members, kept in the order of a score that each one has. It suits rankings, and anything looked up by time.',
  },
  bitmap: {
    name: 'Bitmap',
    definition:
      'A string used as a row of bits, each set and read by its position. One bit for each day holds a year of sign-ins in 46 bytes.',
  },
  hyperloglog: {
    name: 'HyperLogLog',
    definition:
      'An estimate of how many distinct items were added, in about 12 KB at most, with a standard error of 0.81%. It cannot give the items back.',
  },
  stream: {
    name: 'Stream',
    definition:
      'A log of entries that stay after they are read. A consumer group shares them among workers, and keeps each one pending until it is acknowledged.',
  },
  'pub-sub': {
    name: 'Pub/Sub',
    definition:
      'Messages that go to whoever is subscribed to a channel at that moment. Nothing is stored, so a subscriber that is disconnected misses them for good.',
  },
  atomic: {
    name: 'Atomic',
    definition:
      'Done as one step, with no other client’s command in between. One Redis command is atomic, but two in a row are not.',
  },
  lua: {
    name: 'Lua script',
    definition:
      'A small program that Redis runs as one step, while other clients wait. If it fails halfway, the writes that it has made stay.',
  },
  transaction: {
    name: 'Transaction',
    definition:
      'Commands that are queued after `MULTI`, and run as one step by `EXEC`. If one fails as it runs, the others still take effect. With `WATCH`, none runs if a watched key has changed.',
  },
  pipeline: {
    name: 'Pipeline',
    definition:
      'Sending many commands without waiting for each reply, to save round trips. Other clients’ commands may still run between them.',
  },
  'big-key': {
    name: 'Big key',
    definition:
      'A key with a very large value, or very many members. Redis runs one command at a time, so reading it whole, or freeing its members with `DEL`, makes everyone wait. `UNLINK` frees them in the background.',
  },
  ttl: {
    name: 'TTL (time to live)',
    definition:
      'How long a key has left before it expires. After that, commands treat it as gone, even if its memory has not been freed yet.',
  },
  'lazy-expiry': {
    name: 'Lazy expiry',
    definition:
      'Redis deletes an expired key when a command next touches it. By itself, this never frees a key that nobody asks for.',
  },
  'active-expiry': {
    name: 'Active expiry',
    definition:
      'A sweep, ten times a second by default, that samples keys with a TTL and deletes the expired ones. If many in a sample had expired, it takes another, until its time is up.',
  },
  maxmemory: {
    name: 'maxmemory',
    definition:
      'The limit on the memory that Redis uses for data. By default there is none on a 64-bit system. Past it, Redis evicts keys or refuses commands that add data, as `maxmemory-policy` says.',
  },
  eviction: {
    name: 'Eviction',
    definition:
      'Removing keys that have not expired, to get back under the memory limit. The default policy, `noeviction`, removes none and refuses to add data instead.',
  },
  lru: {
    name: 'LRU (least recently used)',
    definition:
      'Evict the key that has gone unused for longest. Redis comes close to this by comparing a few sampled keys.',
  },
  lfu: {
    name: 'LFU (least frequently used)',
    definition:
      'Evict the key that is used least often. Redis keeps a small, approximate counter for each key, which fades with time.',
  },
  'cache-aside': {
    name: 'Cache-aside',
    definition:
      'The application reads the cache, and on a miss reads the database and fills the cache. A write changes the database, and then deletes the cached value.',
  },
  'hit-ratio': {
    name: 'Hit ratio',
    definition:
      'The share of reads that the cache can answer. A fall from 99% to 90% sends ten times as many reads to the database.',
  },
  'hot-key': {
    name: 'Hot key',
    definition:
      'A key that gets a large share of all requests. A key belongs to one master, so adding masters does not spread its load.',
  },
  penetration: {
    name: 'Cache penetration',
    definition:
      'Requests for data that does not exist. There is no value to cache, so every one of them reaches the database.',
  },
  breakdown: {
    name: 'Cache breakdown (stampede)',
    definition:
      'One hot key expires, and all the requests for it go to the database at once, until one of them fills the cache again.',
  },
  avalanche: {
    name: 'Cache avalanche',
    definition:
      'Many keys expire together, or the cache goes down, and the database gets more requests than it can serve.',
  },
  warming: {
    name: 'Cache warming',
    definition:
      'Filling the cache before the traffic arrives, so that the first requests do not all miss. Keys warmed together with one TTL also expire together.',
  },
  jitter: {
    name: 'Jitter',
    definition:
      'A random amount added to each TTL or retry delay, so that things which began together do not all come due together.',
  },
  'logical-expiry': {
    name: 'Logical expiry',
    definition:
      'The key has no TTL, and its value says when it goes stale. Readers get the old value while one of them rebuilds it.',
  },
  'circuit-breaker': {
    name: 'Circuit breaker',
    definition:
      'After repeated errors, the application stops calling a service, and fails fast or uses a fallback. Now and then it tries one call, to see if the service is back.',
  },
  'double-delete': {
    name: 'Delayed double delete',
    definition:
      'Deleting the cached value at a write, and again a little later, to remove an old value that a slow reader has put back. It fails if the reader is slower than the delay.',
  },
  binlog: {
    name: 'Binlog',
    definition:
      'MySQL’s ordered log of committed changes. A subscriber can follow it, and delete the cached value of each row that changes.',
  },
  'bloom-filter': {
    name: 'Bloom filter',
    definition:
      'A row of bits in which each added item sets a few, chosen by hashing. It answers “certainly not added” or “probably added”, in very little memory.',
  },
  'false-positive': {
    name: 'False positive',
    definition:
      'A Bloom filter says yes to an item that was never added, because other items happen to have set all of its bits.',
  },
  p99: {
    name: 'p99 latency',
    definition:
      'The time within which 99 of every 100 requests are answered. It shows the slow requests that an average hides.',
  },
  lease: {
    name: 'Lease',
    definition:
      'The time for which a lock is granted: in Redis, the TTL of its key. When it ends the lock is free, even if the holder is still working.',
  },
  watchdog: {
    name: 'Watchdog',
    definition:
      'A timer in the holder’s process that keeps renewing a lock’s lease. If the process freezes, so does the watchdog, and the lease can run out.',
  },
  reentrant: {
    name: 'Reentrant lock',
    definition:
      'A lock that its holder can take again. It counts the entries, and is free only after as many releases.',
  },
  'fencing-token': {
    name: 'Fencing token',
    definition:
      'A number that rises with each grant of a lock, and goes with the holder’s requests. The storage refuses one lower than it has seen, which stops a holder that has been replaced.',
  },
  redlock: {
    name: 'Redlock',
    definition:
      'A lock that counts as held once a majority of independent Redis masters, usually three of five, grant it within its lease. It survives losing a minority, but still assumes sound clocks and no long pauses.',
  },
  zookeeper: {
    name: 'ZooKeeper',
    definition:
      'A coordination service that confirms a write only once a majority of its servers has it. A lock there survives a change of leader, and lasts until it is released or its session ends.',
  },
  'ap-cp': {
    name: 'AP and CP',
    definition:
      'In a network partition, a system can keep answering on every side (available, AP) or keep its answers consistent (CP), but not both. Redis’s asynchronous replication is not CP: a failover can lose confirmed writes.',
  },
  'clock-skew': {
    name: 'Clock skew',
    definition:
      'The difference between two machines’ clocks. Redis expires keys by its own wall clock, so a jump forward ends leases early.',
  },
  master: {
    name: 'Master',
    definition:
      'The server that takes the writes for some data, and passes them on to its replicas. It answers the client without waiting for them.',
  },
  replica: {
    name: 'Replica',
    definition:
      'A server that keeps a copy of a master’s data, and can take its place. The copy may be a little behind.',
  },
  'replication-lag': {
    name: 'Replication lag',
    definition:
      'The time that a write takes to reach a replica. Until then the replica gives the old value, and promoting it would lose the write.',
  },
  offset: {
    name: 'Replication offset',
    definition:
      'How many bytes of the master’s stream of writes a server has. A replica with a lower offset than its master is behind.',
  },
  backlog: {
    name: 'Replication backlog',
    definition:
      'A buffer of a master’s latest writes, 1 MB by default. A replica that reconnects can catch up from it, if all that it missed is still there.',
  },
  'full-sync': {
    name: 'Full sync',
    definition:
      'The master sends a snapshot of all its data, which replaces all that the replica had. It happens when a replica is new, or cannot resume where it stopped.',
  },
  'partial-sync': {
    name: 'Partial sync',
    definition:
      'A replica that reconnects is sent only the writes that it missed, from the master’s backlog.',
  },
  wait: {
    name: 'WAIT',
    definition:
      'A command that waits until some replicas have this connection’s writes, or until a timeout, and says how many do. It undoes nothing, and makes a loss less likely but not impossible.',
  },
  partition: {
    name: 'Network partition',
    definition:
      'A network failure in which machines keep running, but some cannot reach others. From either side, the other looks as if it had stopped.',
  },
  'split-brain': {
    name: 'Split brain',
    definition:
      'Two servers both act as the master of the same data, usually in a partition. When the old master becomes a replica, the writes that only it took are lost.',
  },
  sentinel: {
    name: 'Sentinel',
    definition:
      'A process that watches a master and its replicas. Several Sentinels agree that the master is down, promote a replica, and tell clients where the new master is.',
  },
  failover: {
    name: 'Failover',
    definition:
      'Replacing a failed master with one of its replicas. Writes that had not reached that replica are lost.',
  },
  'down-after': {
    name: 'down-after',
    definition:
      'How long a Sentinel waits for a valid answer to its ping before it suspects a server. The setting is `down-after-milliseconds`, and the default is 30 s.',
  },
  sdown: {
    name: 'sdown (subjectively down)',
    definition:
      'One Sentinel has had no valid answer from a server for the down-after time. It is only that Sentinel’s opinion, and starts no failover by itself.',
  },
  odown: {
    name: 'odown (objectively down)',
    definition:
      'A Sentinel has learned that at least a quorum of Sentinels, itself included, find the master down. It can now ask to be elected to lead a failover.',
  },
  quorum: {
    name: 'Quorum',
    definition:
      'How many Sentinels must agree that a master is down. It need not be a majority. To lead the failover, a Sentinel then needs that many votes, and a majority of all Sentinels too.',
  },
  election: {
    name: 'Election',
    definition:
      'A vote that picks one node to act, and takes a majority to win. Sentinels elect the one that leads a failover; in a cluster, the masters elect the replica that takes over.',
  },
  epoch: {
    name: 'Epoch',
    definition:
      'A counter that rises with each election, and serves as the version of a configuration. When two nodes disagree about who is master, the higher epoch wins.',
  },
  promotion: {
    name: 'Promotion',
    definition:
      'A replica stops copying its master, and becomes a master itself, with whatever data it has at that moment.',
  },
  'switch-master': {
    name: 'switch-master',
    definition:
      'A Sentinel’s announcement that the master has a new address. Clients that listen for it can move to the new master at once.',
  },
  cluster: {
    name: 'Redis Cluster',
    definition:
      'Several masters that divide the keys among them by hash slot. The nodes watch each other and fail over by themselves, with no Sentinels.',
  },
  'hash-slot': {
    name: 'Hash slot',
    definition:
      'One of the 16,384 groups into which a cluster divides its keys, each served by one master. The CRC16 function turns a key’s name into a number, and that number modulo 16,384 is its slot.',
  },
  'hash-tag': {
    name: 'Hash tag',
    definition:
      'The part of a key between its first `{` and the next `}`. Unless it is empty, it alone decides the slot. Keys with the same tag share a slot, so one command can use them together.',
  },
  moved: {
    name: 'MOVED',
    definition:
      'A cluster node’s reply that another node serves this slot. The client should ask there, and update its map of which node has which slot.',
  },
  ask: {
    name: 'ASK',
    definition:
      'A cluster node’s reply that the slot is being moved, and the key is not here. The client sends `ASKING` and this one command to the new node, but still tries the old node first next time.',
  },
  'node-timeout': {
    name: 'Node timeout',
    definition:
      'How long a cluster node may be unreachable before another suspects it. A master that is cut off from most masters also stops serving after about this long. The setting is `cluster-node-timeout`, 15 s by default.',
  },
  pfail: {
    name: 'PFAIL (possible failure)',
    definition:
      'One cluster node has had no answer from another for the node timeout. It is only that node’s suspicion, and starts no failover by itself.',
  },
  fail: {
    name: 'FAIL',
    definition:
      'A majority of a cluster’s masters suspect the same node, and all the nodes are told. If it is a master, its replicas can now stand for election.',
  },
  clusterdown: {
    name: 'CLUSTERDOWN',
    definition:
      'The error of a node that cannot reach a majority of the masters or, by default, sees any slot without a working master. It then refuses even its own keys.',
  },
  rdb: {
    name: 'RDB snapshot',
    definition:
      'A file with all of a server’s data as it was at one moment. A restart from it loses every write made since that moment.',
  },
  aof: {
    name: 'AOF (append-only file)',
    definition:
      'A log to which Redis adds every write, and which it replays at a restart. It is off by default. How much a power cut loses depends on how often it is forced onto the disk: by default, once a second.',
  },
  fsync: {
    name: 'fsync',
    definition:
      'The system call that forces written data out of the kernel’s memory onto the disk. Until then, the data survives a crash of Redis but not a power cut.',
  },
  misconf: {
    name: 'MISCONF',
    definition:
      'The error with which Redis refuses writes after it has failed to save to disk, as when the disk is full. Reads still work, but `PING` gets the error too.',
  },
  'connection-pool': {
    name: 'Connection pool',
    definition:
      'A limited number of open connections that requests borrow in turn. When all are in use, a request waits or fails, however idle Redis is.',
  },
  'offline-queue': {
    name: 'Offline queue',
    definition:
      'Where a client library keeps commands while it has no connection, to send once it has one. The caller waits instead of getting an error.',
  },
  'output-buffer': {
    name: 'Output buffer',
    definition:
      'The memory in which Redis keeps what it has yet to send on a connection. If that passes `client-output-buffer-limit`, Redis closes the connection. By default only subscribers and replicas have a limit.',
  },
  idempotent: {
    name: 'Idempotent',
    definition:
      'Having the same effect whether it is done once or several times, and so safe to retry. `SET k 1` is idempotent, and `INCR k` is not.',
  },
  variant: {
    name: 'Variant',
    definition: 'One way to write or configure a scenario’s system: the bug, or an attempt to fix it.',
  },
  invariant: {
    name: 'Invariant',
    definition: 'What must stay true in a scenario, such as “no update is lost”.',
  },
  verdict: {
    name: 'Verdict',
    definition:
      'What a checker finds by reading a run’s events: the invariant holds, is violated, or cannot be judged. It speaks of that run alone.',
  },
  beat: { name: 'Beat', definition: 'One sentence of a run’s story, tied to the moment that it describes.' },
  seed: {
    name: 'Seed',
    definition:
      'The number from which all of a run’s chance follows, such as its network delays. With the same seed and choices, the model gives the same run.',
  },
  receipt: {
    name: 'Receipt',
    definition:
      'A recorded run of a scenario on real Redis servers. It ships with the site, so that the model’s run can be compared with it.',
  },
}
