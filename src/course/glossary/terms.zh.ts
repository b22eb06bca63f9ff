import type { en } from './terms.en.ts'

export const zh: typeof en = {
  string: {
    name: '字符串',
    definition:
      '最基本的类型：一个键对应一个值，最大 512 MB。可以存文本、二进制数据，或者供 `INCR` 增减的数字。',
  },
  hash: {
    name: '哈希',
    definition: '一个键下存放多个字段，每个字段可以单独读写。在 Redis 7.0 中只能给整个键设置过期时间。',
  },
  list: { name: '列表', definition: '按顺序排列的一串值，两端插入和弹出都很快，适合做队列和最新列表。' },
  set: {
    name: '集合',
    definition: '一组不重复、无顺序的成员，能立刻判断某个成员在不在其中，适合点赞、标签和黑名单。',
  },
  'sorted-set': {
    name: '有序集合',
    definition: '成员不重复，各带一个分数，并始终按分数排序，适合排行榜和按时间范围查询。',
  },
  bitmap: {
    name: '位图',
    definition: '把字符串当作一排二进制位，按位置读写。每天用一位，一年的签到记录只占 46 字节。',
  },
  hyperloglog: {
    name: 'HyperLogLog',
    definition: '估算加入过多少个不同的元素，最多只占约 12 KB，标准误差为 0.81%。元素本身取不回来。',
  },
  stream: {
    name: 'Stream（流）',
    definition:
      '只追加的消息日志，读过的消息仍然保留。消费者组把消息分给多个消费者，消息在确认之前一直处于待处理状态。',
  },
  'pub-sub': {
    name: '发布订阅',
    definition: '消息只发给此刻订阅了该频道的客户端。Redis 不保存消息，订阅者断线期间的消息就永远收不到了。',
  },
  atomic: {
    name: '原子性',
    definition: '一步完成，中间不会插入其他客户端的命令。单条 Redis 命令是原子的，前后两条合起来则不是。',
  },
  lua: {
    name: 'Lua 脚本',
    definition:
      '由 Redis 一次执行完的小程序，执行期间其他客户端只能等待。中途出错时，已经完成的写入不会回滚。',
  },
  transaction: {
    name: '事务',
    definition:
      '`MULTI` 之后的命令先排队，到 `EXEC` 时一次执行完。某条命令执行出错，其余命令照常生效，不会回滚。配合 `WATCH` 时，被监视的键一旦变化，所有命令都不执行。',
  },
  pipeline: {
    name: '管道',
    definition: '连续发出多条命令，不逐条等待回复，以节省网络往返。其他客户端的命令仍可能穿插其间。',
  },
  'big-key': {
    name: '大 key',
    definition:
      '值很大或成员很多的键。Redis 一次只执行一条命令，整个读取它，或者用 `DEL` 逐个释放它的成员时，所有客户端都得等。`UNLINK` 则在后台释放。',
  },
  ttl: {
    name: 'TTL（剩余生存时间）',
    definition: '键距离过期还剩多久。过期之后，即使内存还没回收，命令也会当它不存在。',
  },
  'lazy-expiry': {
    name: '惰性删除',
    definition: '命令访问到已过期的键时，Redis 才把它删掉。只靠这一种方式，没人访问的过期键会一直占着内存。',
  },
  'active-expiry': {
    name: '定期删除',
    definition:
      'Redis 默认每秒十次抽查带 TTL 的键，删掉其中已过期的。过期的比例高就继续抽查，直到用完本轮的时间。',
  },
  maxmemory: {
    name: 'maxmemory（内存上限）',
    definition:
      'Redis 存放数据可用的内存上限，64 位系统上默认不设限。超过之后，按 `maxmemory-policy` 淘汰键，或者拒绝会增加数据的命令。',
  },
  eviction: {
    name: '内存淘汰',
    definition:
      '内存超过上限时，删掉还没过期的键来腾出空间。默认策略 `noeviction` 不淘汰任何键，而是拒绝新增数据。',
  },
  lru: {
    name: 'LRU（最近最少使用）',
    definition: '淘汰最久没被访问的键。Redis 只比较抽样到的少量键，所以是近似的 LRU。',
  },
  lfu: {
    name: 'LFU（最不经常使用）',
    definition: '淘汰访问频率最低的键。Redis 为每个键维护一个很小的近似计数器，它会随时间衰减。',
  },
  'cache-aside': {
    name: '旁路缓存',
    definition: '应用先读缓存，未命中再查数据库并回填缓存。写入时先更新数据库，再删除缓存。',
  },
  'hit-ratio': {
    name: '命中率',
    definition: '缓存能直接回答的读请求所占的比例。从 99% 降到 90%，落到数据库的读请求就变成十倍。',
  },
  'hot-key': {
    name: '热点 key',
    definition: '承受了很大一部分请求的键。一个键只属于一个主节点，增加主节点也分摊不了它的压力。',
  },
  penetration: {
    name: '缓存穿透',
    definition: '请求的数据根本不存在，没有值可以缓存，于是每次请求都打到数据库。',
  },
  breakdown: {
    name: '缓存击穿',
    definition: '一个热点 key 过期，在缓存重建完成之前，对它的请求同时涌向数据库。',
  },
  avalanche: {
    name: '缓存雪崩',
    definition: '大量键同时过期，或者缓存整体宕机，涌向数据库的请求超出了它的处理能力。',
  },
  warming: {
    name: '缓存预热',
    definition:
      '在流量到来之前先把数据写入缓存，避免最初的请求全部未命中。同时预热且 TTL 相同的键也会同时过期。',
  },
  jitter: {
    name: '随机抖动',
    definition: '给每个 TTL 或重试间隔加上一个随机量，让同时开始的事情不会同时到期。',
  },
  'logical-expiry': {
    name: '逻辑过期',
    definition: '键不设 TTL，而是在值里记录何时过时。过时后由一个请求去重建，其余请求先用旧值。',
  },
  'circuit-breaker': {
    name: '熔断',
    definition: '连续出错后，应用暂停调用某个服务，直接失败或降级。之后不时放行一次请求，试探服务是否恢复。',
  },
  'double-delete': {
    name: '延时双删',
    definition:
      '写入时删一次缓存，过一会儿再删一次，清掉慢的读请求回填的旧值。读请求比这段延时还慢时就会失效。',
  },
  binlog: {
    name: 'binlog（二进制日志）',
    definition: 'MySQL 按顺序记录已提交变更的日志。订阅它，就能在每一行变化之后删除对应的缓存。',
  },
  'bloom-filter': {
    name: '布隆过滤器',
    definition:
      '一排二进制位，每加入一个元素，就把哈希选出的几位置为 1。它只用很少的内存，回答“一定不存在”或“可能存在”。',
  },
  'false-positive': {
    name: '误判（假阳性）',
    definition:
      '元素从未加入，布隆过滤器却说它存在，因为它对应的几位恰好都被其他元素置为了 1。误判率就是这种情况的概率。',
  },
  p99: {
    name: 'p99 延迟',
    definition: '99% 的请求都能在这个时间之内得到回复。它能反映被平均值掩盖的慢请求。',
  },
  lease: {
    name: '租期（租约）',
    definition: '锁的有效时长，在 Redis 里就是锁键的 TTL。租期一到锁就自动释放，哪怕持有者还没做完。',
  },
  watchdog: {
    name: '看门狗',
    definition: '持锁进程里的定时器，不断为锁续期。进程一旦卡住，看门狗也跟着停，租期仍可能耗尽。',
  },
  reentrant: {
    name: '可重入锁',
    definition: '持有者可以再次获取的锁。它记录进入的次数，释放同样多次之后才真正解锁。',
  },
  'fencing-token': {
    name: 'fencing 令牌',
    definition:
      '每次加锁都会递增的编号，持有者访问存储时带上它。存储拒绝比已见过的更小的编号，从而挡住已被取代的持有者。',
  },
  redlock: {
    name: 'Redlock（红锁）',
    definition:
      '在租期内得到多数独立主节点（通常是五个中的三个）同意，才算加锁成功。它能容忍少数节点宕机，但仍要求时钟可靠、进程不长时间停顿。',
  },
  zookeeper: {
    name: 'ZooKeeper',
    definition:
      '一种协调服务，多数节点保存了写入之后才确认。更换 Leader 不会丢锁，锁一直保持到被释放或会话结束。',
  },
  'ap-cp': {
    name: 'AP 与 CP',
    definition:
      '发生网络分区时，系统要么各侧都继续应答（可用，AP），要么保证应答一致（CP），无法兼得。Redis 的异步复制不是 CP：故障转移可能丢失已确认的写入。',
  },
  'clock-skew': {
    name: '时钟偏差',
    definition: '两台机器的时钟不一致。Redis 按自己的系统时间判断过期，时钟向前跳会让租期提前结束。',
  },
  master: {
    name: '主节点',
    definition: '负责接受写入，再把写入传给从节点的服务器。它不等从节点确认就回复客户端。',
  },
  replica: {
    name: '从节点',
    definition: '保存主节点数据副本的服务器，必要时可以接替主节点。它的数据可能稍有落后。',
  },
  'replication-lag': {
    name: '复制延迟（主从延迟）',
    definition:
      '一次写入传到从节点所需的时间。在此之前，从节点读到的是旧值；此时把它提升为主节点，这次写入就丢了。',
  },
  offset: {
    name: '复制偏移量',
    definition: '节点在主节点的复制流中走到了第几个字节。从节点的偏移量比主节点小，就说明它落后了。',
  },
  backlog: {
    name: '复制积压缓冲区',
    definition:
      '主节点保存最近写入的缓冲区，默认 1 MB。从节点重连后，只要缺失的部分都还在里面，就能从中补齐。',
  },
  'full-sync': {
    name: '全量同步',
    definition: '主节点发送全部数据的快照，从节点原有的数据全部被替换。从节点首次连接或无法续传时就会发生。',
  },
  'partial-sync': {
    name: '增量同步（部分重同步）',
    definition: '从节点重连后，主节点只从复制积压缓冲区里补发它缺失的写入。',
  },
  wait: {
    name: 'WAIT',
    definition:
      '等到指定数量的从节点收到本连接之前的写入，或者等到超时，然后返回已收到的个数。它不会撤销写入，只能降低丢失的概率，不能杜绝。',
  },
  partition: {
    name: '网络分区',
    definition: '机器都还在运行，但其中一部分彼此连不通。从任何一侧看，另一侧都像是停止了。',
  },
  'split-brain': {
    name: '脑裂',
    definition:
      '两个节点同时充当同一份数据的主节点，通常由网络分区引起。旧主节点降为从节点时，只写到它上面的数据就丢了。',
  },
  sentinel: {
    name: '哨兵',
    definition:
      '监控主从节点的独立进程。多个哨兵共同判定主节点下线，提升一个从节点，并告诉客户端新主节点的地址。',
  },
  failover: {
    name: '故障转移（主从切换）',
    definition: '用一个从节点接替出故障的主节点。还没传到这个从节点的写入会丢失。',
  },
  'down-after': {
    name: 'down-after（下线判定时间）',
    definition:
      '哨兵发出 `PING` 后，多久得不到有效回复就判定对方主观下线。配置项是 `down-after-milliseconds`，默认 30 秒。',
  },
  sdown: {
    name: '主观下线',
    definition:
      '某个哨兵在 down-after 时间内没有收到节点的有效回复。这只是它自己的判断，还不足以触发故障转移。',
  },
  odown: {
    name: '客观下线',
    definition:
      '某个哨兵得知，连同自己在内，认为主节点下线的哨兵数达到了 quorum。此后它可以发起选举，争取主持故障转移。',
  },
  quorum: {
    name: 'quorum（法定票数）',
    definition:
      '判定主节点客观下线需要多少个哨兵同意，它不必过半。但要主持故障转移，一个哨兵的得票既要达到这个数，也要超过全部哨兵的一半。',
  },
  election: {
    name: '选举',
    definition:
      '投票选出一个节点来行动，得票必须过半。哨兵选的是主持故障转移的 Leader；集群里则由主节点投票，选出接替的从节点。',
  },
  epoch: {
    name: '纪元',
    definition:
      '每次选举都会递增的计数器，也用作配置的版本号。两个节点对谁是主节点有分歧时，以纪元大的为准。',
  },
  promotion: { name: '晋升', definition: '从节点停止复制，带着此刻已有的数据成为主节点。' },
  'switch-master': {
    name: 'switch-master（切换通知）',
    definition: '哨兵宣布主节点换了地址。订阅了这条消息的客户端可以立刻改连新的主节点。',
  },
  cluster: {
    name: 'Redis 集群',
    definition: '多个主节点按哈希槽分担所有的键。节点互相监控，自行完成故障转移，不需要哨兵。',
  },
  'hash-slot': {
    name: '哈希槽',
    definition:
      '集群把所有键分成 16,384 份，每份叫一个槽，由一个主节点负责。用 CRC16 算法把键名算成一个数，再对 16,384 取模，就是槽号。',
  },
  'hash-tag': {
    name: '哈希标签',
    definition:
      '键名中第一个 `{` 和其后第一个 `}` 之间的部分。只要它不为空，槽号就只由它决定。标签相同的键位于同一个槽，可以在一条命令里一起操作。',
  },
  moved: {
    name: 'MOVED 重定向',
    definition:
      '集群节点表示这个槽由别的节点负责。客户端应改问那个节点，并更新自己的槽位表（记录哪个槽归哪个节点）。',
  },
  ask: {
    name: 'ASK 重定向',
    definition:
      '集群节点表示槽正在迁移，而这个键不在本节点。客户端向目标节点先发 `ASKING`，再重发这一条命令，但下次仍然先问原来的节点。',
  },
  'node-timeout': {
    name: '节点超时',
    definition:
      '集群节点失联多久会被判为疑似下线。主节点联系不上多数主节点时，大约也在这么久之后停止服务。配置项是 `cluster-node-timeout`，默认 15 秒。',
  },
  pfail: {
    name: 'PFAIL（疑似下线）',
    definition:
      '某个集群节点超过节点超时仍没收到另一个节点的回复。这只是它自己的怀疑，还不足以触发故障转移。',
  },
  fail: {
    name: 'FAIL（已下线）',
    definition:
      '集群中多数主节点都认为某个节点疑似下线，这个结论随即广播给所有节点。如果它是主节点，它的从节点就可以发起选举。',
  },
  clusterdown: {
    name: 'CLUSTERDOWN 错误',
    definition:
      '节点联系不上多数主节点，或者（默认配置下）发现有槽没有可用的主节点时返回的错误。此时连它自己负责的键也会被拒绝。',
  },
  rdb: { name: 'RDB 快照', definition: '保存某一时刻全部数据的文件。用它重启，那一刻之后的写入都会丢失。' },
  aof: {
    name: 'AOF（追加日志）',
    definition:
      'Redis 把每次写入追加到日志，重启时重放，默认不开启。断电会丢多少，取决于多久刷一次盘，默认是每秒一次。',
  },
  fsync: {
    name: '刷盘',
    definition:
      '通过系统调用把已写入的数据从内核缓存真正写到磁盘。刷盘之前，Redis 进程崩溃不会丢这些数据，断电则会。',
  },
  misconf: {
    name: 'MISCONF 错误',
    definition:
      'Redis 持久化失败（比如磁盘写满）后拒绝写入时返回的错误。读命令不受影响，但 `PING` 也会收到这个错误。',
  },
  'connection-pool': {
    name: '连接池',
    definition:
      '数量有限的一组连接，供请求轮流借用。连接全被占用时，不管 Redis 多空闲，新请求都只能等待或失败。',
  },
  'offline-queue': {
    name: '离线队列',
    definition: '客户端库在断线期间暂存命令的队列，连上之后再发出。调用方不会立刻收到错误，而是一直等着。',
  },
  'output-buffer': {
    name: '输出缓冲区',
    definition:
      'Redis 为每条连接暂存待发送数据的内存。超过 `client-output-buffer-limit` 时，Redis 会断开这条连接。默认只对订阅者和从节点设限。',
  },
  idempotent: {
    name: '幂等',
    definition: '执行一次和执行多次效果相同，因此可以放心重试。`SET k 1` 是幂等的，`INCR k` 则不是。',
  },
  variant: {
    name: '方案',
    definition: '场景中系统的一种写法或配置：可能是有问题的那种，也可能是一种修复的尝试。',
  },
  invariant: { name: '不变量', definition: '场景中必须始终成立的条件，比如“不丢失任何更新”。' },
  verdict: {
    name: '结论',
    definition: '检查器根据一次运行的事件做出的判断：正确、出错或无法判定。它只针对这一次运行。',
  },
  beat: { name: '幕', definition: '一次运行的故事中的一句话，对应它所描述的那个时刻。' },
  seed: {
    name: '随机种子',
    definition:
      '决定一次运行中所有随机因素（比如网络延迟）的数字。种子和其他设置都相同，模型的运行结果就完全相同。',
  },
  receipt: {
    name: '录制的真实运行',
    definition: '场景在真实 Redis 服务器上运行的记录，随网站一起发布，用来与模型的运行对照。',
  },
}
