// All that a script may ask of a real server. allow-lists.test.ts keeps these lists in step with the model.

function words(text: string): readonly string[] {
  return text.trim().split(/\s+/)
}

/** Under their names in an ACL. Only `command`, which can stand alone, is granted with all its subcommands. */
export const NODE_COMMANDS = words(`
  append asking auth bgrewriteaof bgsave bitcount bitfield bitfield_ro bitop bitpos blmove blmpop blpop
  brpop brpoplpush bzmpop bzpopmax bzpopmin client|getname client|help client|id client|info client|kill
  client|list client|no-evict client|pause client|reply client|setname client|unblock client|unpause
  client|caching client|getredir client|tracking client|trackinginfo
  cluster|addslots cluster|addslotsrange cluster|bumpepoch cluster|count-failure-reports
  cluster|countkeysinslot cluster|delslots cluster|delslotsrange cluster|failover cluster|flushslots
  cluster|forget cluster|getkeysinslot cluster|help cluster|info cluster|keyslot cluster|links cluster|myid
  cluster|nodes cluster|replicas cluster|replicate cluster|reset cluster|saveconfig cluster|set-config-epoch
  cluster|setslot cluster|shards cluster|slaves cluster|slots command config|get config|help
  config|resetstat config|rewrite config|set copy dbsize decr decrby del discard echo exec exists expire
  expireat expiretime flushall flushdb function|flush geoadd geodist geohash geopos georadius georadius_ro
  georadiusbymember georadiusbymember_ro geosearch geosearchstore get getbit getdel getex getrange getset
  hdel hello hexists hget hgetall hincrby hincrbyfloat hkeys hlen hmget hmset hrandfield hscan hset hsetnx
  hstrlen hvals incr incrby incrbyfloat info keys lastsave lcs lindex linsert llen lmove lmpop lpop lpos
  lpush lpushx lrange lrem lset ltrim memory|help memory|usage mget move mset msetnx multi object|encoding
  object|freq object|help object|idletime object|refcount persist pexpire pexpireat pexpiretime pfadd
  pfcount pfdebug pfmerge ping psetex psubscribe pttl publish pubsub|channels pubsub|help pubsub|numpat
  pubsub|numsub pubsub|shardchannels pubsub|shardnumsub punsubscribe quit randomkey readonly readwrite
  rename renamenx replicaof reset role rpop rpoplpush rpush rpushx sadd save scan scard sdiff sdiffstore
  select set setbit setex setnx setrange sinter sintercard sinterstore sismember slaveof slowlog|get
  slowlog|help slowlog|len slowlog|reset smembers smismember smove sort sort_ro spop spublish srandmember
  srem sscan ssubscribe strlen subscribe substr sunion sunionstore sunsubscribe swapdb time touch ttl type
  unlink unsubscribe unwatch wait watch xack xadd xautoclaim xclaim xdel xgroup|create xgroup|createconsumer
  xgroup|delconsumer xgroup|destroy xgroup|help xgroup|setid xinfo|consumers xinfo|groups xinfo|help
  xinfo|stream xlen xpending xrange xread xreadgroup xrevrange xsetid xtrim zadd zcard zcount zdiff
  zdiffstore zincrby zinter zintercard zinterstore zlexcount zmpop zmscore zpopmax zpopmin zrandmember
  zrange zrangebylex zrangebyscore zrangestore zrank zrem zremrangebylex zremrangebyrank zremrangebyscore
  zrevrange zrevrangebylex zrevrangebyscore zrevrank zscan zscore zunion zunionstore
`)

export const LUA_COMMANDS = words(`
  eval eval_ro evalsha evalsha_ro script|exists script|flush script|help script|kill script|load
`)

/** The commands that dial and that Redis lets Lua call, and what MIGRATE sends to its target. */
export const DIALLING_COMMANDS = words('cluster|meet migrate restore restore-asking')

/** Replicas log in as a script's clients do. Lua cannot call these, and a line that does is refused. */
export const REPLICA_COMMANDS = words('psync replconf')

export const SENTINEL_COMMANDS = words(`
  auth client|getname client|id client|setname hello info ping psubscribe publish punsubscribe role subscribe
  unsubscribe sentinel|ckquorum sentinel|failover sentinel|get-master-addr-by-name
  sentinel|is-master-down-by-addr sentinel|master sentinel|masters sentinel|myid sentinel|replicas
  sentinel|reset sentinel|sentinels sentinel|set sentinel|slaves
`)

/** Libraries greet a server with subcommands of CLIENT that 7.0 lacks, and so cannot name in an ACL. None reaches out. */
export const LIBRARY_COMMANDS = words('client command')

/** They govern data, memory and timing. Each holds numbers or fixed words, so no text of a script's is rewritten. */
export const SETTINGS = words(`
  acllog-max-len active-defrag-cycle-max active-defrag-cycle-min active-defrag-ignore-bytes
  active-defrag-max-scan-fields active-defrag-threshold-lower active-defrag-threshold-upper
  active-expire-effort activedefrag activerehashing aof-load-truncated aof-rewrite-incremental-fsync
  aof-timestamp-enabled aof-use-rdb-preamble appendfsync appendonly auto-aof-rewrite-min-size
  auto-aof-rewrite-percentage busy-reply-threshold client-output-buffer-limit client-query-buffer-limit
  cluster-allow-pubsubshard-when-down cluster-allow-reads-when-down cluster-allow-replica-migration
  cluster-migration-barrier cluster-node-timeout cluster-replica-no-failover cluster-replica-validity-factor
  cluster-require-full-coverage cluster-slave-no-failover cluster-slave-validity-factor databases dynamic-hz
  hash-max-listpack-entries hash-max-listpack-value hash-max-ziplist-entries hash-max-ziplist-value
  hll-sparse-max-bytes hz latency-monitor-threshold latency-tracking latency-tracking-info-percentiles
  key-load-delay loading-process-events-interval-bytes
  lazyfree-lazy-eviction lazyfree-lazy-expire lazyfree-lazy-server-del lazyfree-lazy-user-del
  lazyfree-lazy-user-flush lfu-decay-time lfu-log-factor list-compress-depth list-max-listpack-size
  list-max-ziplist-size lua-time-limit maxclients maxmemory maxmemory-clients maxmemory-eviction-tenacity
  maxmemory-policy maxmemory-samples min-replicas-max-lag min-replicas-to-write min-slaves-max-lag
  min-slaves-to-write no-appendfsync-on-rewrite notify-keyspace-events proto-max-bulk-len rdbchecksum
  rdbcompression repl-backlog-size repl-backlog-ttl repl-disable-tcp-nodelay repl-diskless-load
  repl-diskless-sync repl-diskless-sync-delay repl-diskless-sync-max-replicas repl-ping-replica-period
  repl-ping-slave-period repl-timeout replica-ignore-maxmemory replica-lazy-flush replica-priority
  replica-read-only replica-serve-stale-data sanitize-dump-payload save set-max-intset-entries
  slave-ignore-maxmemory slave-lazy-flush slave-priority slave-read-only slave-serve-stale-data
  slowlog-log-slower-than slowlog-max-len stop-writes-on-bgsave-error stream-node-max-bytes
  stream-node-max-entries tcp-keepalive timeout tracking-table-max-keys zset-max-listpack-entries
  zset-max-listpack-value zset-max-ziplist-entries zset-max-ziplist-value
`)

/** For CONFIG SET alone. At start-up, a quieter `loglevel` would hide the line that says that a server listens. */
export const RUNNING_SETTINGS = words(`
  acl-pubsub-default crash-log-enabled crash-memcheck-enabled jemalloc-bg-thread
  loglevel propagation-error-behavior rdb-del-sync-files
  rdb-save-incremental-fsync replica-ignore-disk-write-errors use-exit-on-panic
`)

/** The only settings that hold a user's text. `passwordRefusal` vets it. */
export const PASSWORD_SETTINGS = words('masterauth requirepass')

export const SENTINEL_OPTIONS = words('down-after-milliseconds failover-timeout parallel-syncs quorum')
