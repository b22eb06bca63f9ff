/** Each sentence of a file in examples/starters, as it stands there, and its Chinese. */
export const zh = {
  lock: {
    'Two servers take turns at an invoice. Try to break it, and look for two bars that overlap.':
      '两台服务器轮流处理同一张账单。点击“试着让它出错”，留意时间线上重叠的两个色条。',
    'I have the lock, so I start on the invoice.': '我拿到了锁，开始处理账单。',
    'The lease runs out on time, whether or not its holder has finished. Nobody tells the holder.':
      '不管持有者有没有做完，锁到期就失效，而且没有人通知它。',
    'A longer lease makes that rarer. To be safe, the invoice itself must check a fencing token.':
      '延长租期只能降低概率。要真正安全，写账单时必须校验 fencing 令牌。',
    'I have finished, and released the lock.': '我做完了，锁已释放。',
    'I have finished, but the lock was already gone.': '我做完了，但锁已经不在我手里了。',
    "A restart forgets the lock, unless appendonly is 'yes' and appendfsync is 'always'.":
      '除非把 `appendonly` 设为 `yes`、`appendfsync` 设为 `always`，否则 Redis 一重启，锁就丢了。',
    'A lock': '分布式锁',
  },
  counter: {
    'Each like must count once. Try to break it, and look for an INCR that Redis runs twice.':
      '每个赞只能计一次。点击“试着让它出错”，留意被 Redis 执行了两次的 INCR。',
    'If the connection drops before the reply, ioredis sends the command again.':
      '如果连接在收到回复之前断开，ioredis 会重发这条命令。',
    'To make that harmless, give each like an id: add it with SADD, and count with SCARD.':
      '要做到幂等，就给每个赞一个唯一编号：用 SADD 写入，用 SCARD 计数。',
    'I sent like ${i}, and the total is now ${total}.': '我点了第 ${i} 个赞，现在总数是 ${total}。',
    'A counter': '计数器',
    'The counter says ${total}, but ${sent} likes were sent.':
      '计数器的值是 ${total}，但实际点了 ${sent} 个赞。',
  },
  'cache-aside': {
    'The cache is redis1, and redis2 plays the database. Try to break it, and look for a late SET.':
      'redis1 是缓存，redis2 充当数据库。点击“试着让它出错”，留意迟到的 SET。',
    'The cache is empty, and the database says ${price}.': '缓存未命中，数据库里的价格是 ${price}。',
    'If this lands after the DEL, the old price stays for good. Limit the harm with PX and staleMs.':
      '如果它在 DEL 之后才到达，旧价格就会一直留在缓存里。可以用 PX 和 staleMs 设置过期时间来兜底。',
    'I have cached the price ${price}.': '我把价格 ${price} 写入了缓存。',
    'I have raised the price to 12, and cleared the cache.': '我把价格涨到了 12，并删除了缓存。',
    'Cache-aside': '旁路缓存',
    'The cache still says ${cached}, but the price is ${stored}.':
      '缓存里仍是 ${cached}，但实际价格是 ${stored}。',
  },
  'rate-limiter': {
    'Two gateways share one hourly limit. Try to break it, and count the requests that get in.':
      '两个网关共用每小时的限额。点击“试着让它出错”，数一数放行了多少请求。',
    'I let a request in.': '我放行了一个请求。',
    'When Redis does not answer, each gateway counts in its own memory, from zero.':
      'Redis 没有响应时，每个网关改用自己的内存，从零开始计数。',
    'Remove the insuranceLimiter to keep the limit. An outage then turns everyone away.':
      '去掉 insuranceLimiter 就能守住限额，代价是故障期间所有请求都会被拒绝。',
    'I turn a request away.': '我拒绝了一个请求。',
    'A rate limiter': '限流器',
    'The limit is ${limit}, but ${count} requests got in.': '限额是 ${limit}，却放行了 ${count} 个请求。',
  },
  queue: {
    'No job may be lost. Try to break it, and look for a job that leaves the list and is never done.':
      '任务一个都不能丢。点击“试着让它出错”，留意已经出队、却始终没有完成的任务。',
    'I have queued every job.': '我已把所有任务放入队列。',
    'BLPOP removes the only copy of a job, before the work is done.':
      '任务还没做完，BLPOP 就删掉了它唯一的副本。',
    'Instead, BLMOVE it to the list `working`, and LREM it from there afterwards.':
      '可以改用 BLMOVE 把它移到列表 `working`，做完之后再用 LREM 删除。',
    'I have done job ${job}.': '我完成了任务 ${job}。',
    'A queue': '任务队列',
    'Job ${job} is lost.': '任务 ${job} 丢了。',
  },
}
