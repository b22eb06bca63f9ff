/**
 * How each term is written in a text, in both languages, with `|` between. Every embed loads this, so the definitions stand apart.
 * A spelling is also found with a plural's `s` and a first capital. Everyday words, such as "set" or "beat", are left out.
 */
export const SPELLINGS = {
  string: '',
  hash: '',
  list: '',
  set: '',
  'sorted-set': 'sorted set|ZSet|有序集合',
  bitmap: 'bitmap|位图',
  hyperloglog: 'HyperLogLog',
  stream: 'Stream|consumer group|消费者组|消费组',
  'pub-sub': 'Pub/Sub|pub/sub|发布订阅|发布/订阅',
  atomic: 'atomic|atomically|原子',
  lua: 'Lua script|Lua 脚本|Lua',
  transaction: 'MULTI|Redis 事务',
  pipeline: 'pipeline|pipelining|管道',
  'big-key': 'big key|大 key|大键',

  ttl: 'TTL',
  'lazy-expiry': 'lazy expiry|惰性删除',
  'active-expiry': 'active expiry|定期删除',
  maxmemory: 'maxmemory',
  eviction: 'eviction|evicted|evict|淘汰',
  lru: 'LRU|allkeys-lru|volatile-lru',
  lfu: 'LFU|allkeys-lfu|volatile-lfu',

  'cache-aside': 'cache-aside|Cache-Aside|Cache Aside|旁路缓存',
  'hit-ratio': 'hit ratio|hit rate|命中率',
  'hot-key': 'hot key|热点键|热点 key',
  penetration: 'penetration|缓存穿透',
  breakdown: 'cache breakdown|stampede|击穿',
  avalanche: 'avalanche|雪崩',
  warming: 'warming|warm-up|预热',
  jitter: 'jitter|随机抖动|随机 TTL',
  'logical-expiry': 'logical expiry|逻辑过期',
  'circuit-breaker': 'circuit breaker|熔断器|熔断',
  'double-delete': 'double delete|延迟双删|延时双删',
  binlog: 'binlog',
  'bloom-filter': 'Bloom filter|布隆过滤器',
  'false-positive': 'false positive|false-positive|误判率|假阳性',
  p99: 'p99',

  lease: 'lease|租期|租约',
  watchdog: 'watchdog|看门狗',
  reentrant: 'reentrant|re-entrant|可重入',
  'fencing-token': 'fencing token|fencing 令牌|fencing|防护令牌',
  redlock: 'Redlock|红锁',
  zookeeper: 'ZooKeeper',
  'ap-cp': 'AP|CP|CAP',
  'clock-skew': 'clock skew|clock off|时钟偏差|时钟漂移',

  master: 'master|主节点',
  replica: 'replica|从节点',
  'replication-lag': 'replication lag|复制延迟|主从延迟',
  offset: 'replication offset|复制偏移量',
  backlog: 'backlog|复制积压缓冲区|积压缓冲区',
  'full-sync': 'full sync|full resync|full copy|全量同步|全量复制',
  'partial-sync': 'partial sync|partial resync|增量同步|部分重同步',
  wait: 'WAIT',
  partition: 'partition|网络分区',
  'split-brain': 'split brain|split-brain|脑裂',

  sentinel: 'Sentinel|哨兵',
  failover: 'failover|故障转移|主从切换',
  'down-after': 'down-after-milliseconds|down-after',
  sdown: 'sdown|SDOWN|主观下线',
  odown: 'odown|ODOWN|客观下线',
  quorum: 'quorum',
  election: 'election|elected|选举|当选',
  epoch: 'epoch|纪元',
  promotion: 'promoted|promotion|promote|晋升|提升为',
  'switch-master': 'switch-master',

  cluster: 'Redis Cluster|Redis 集群',
  'hash-slot': 'hash slot|slot|哈希槽|槽位|槽',
  'hash-tag': 'hash tag|哈希标签',
  moved: 'MOVED',
  ask: 'ASK',
  'node-timeout': 'cluster-node-timeout|node timeout|节点超时',
  pfail: 'PFAIL|疑似下线',
  fail: 'FAIL',
  clusterdown: 'CLUSTERDOWN',

  rdb: 'RDB|snapshot|快照',
  aof: 'AOF|append-only file',
  fsync: 'fsync|appendfsync|刷盘',
  misconf: 'MISCONF',

  'connection-pool': 'connection pool|连接池',
  'offline-queue': 'offline queue|离线队列',
  'output-buffer': 'client-output-buffer-limit|output buffer|输出缓冲区',
  idempotent: 'idempotent|idempotency|幂等',

  variant: '',
  invariant: 'invariant|不变量',
  verdict: '',
  beat: '',
  seed: 'seed|随机种子',
  receipt: '',
}

export type TermId = keyof typeof SPELLINGS

/** Phrases in which a spelling means something else. */
export const OTHER_SENSES =
  'DB replica|database replica|database’s replica|no snapshot|network jitter|Unix epoch|time slot|不是快照|尾部淘汰'
