import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '秒杀超卖',
  summary:
    '库存 {stock} 件。{buyers} 位买家每隔 {arrivalGapMs} 到达一位，轮流落到服务器 A 和 B。准备一笔订单要 {workMs}。',
  invariant: '卖出的数量不超过库存。',
  variants: {
    'no-lock': {
      name: '不加锁',
      summary: '服务器先查库存，有货就准备订单，再把库存减一。',
      caveat: '减一是原子的，但之前的检查已经过时：凡是看到有货的人都能买到。',
    },
    'process-lock': {
      name: '进程内锁',
      summary: '用互斥锁（如 Java 的 `synchronized`）让每台服务器一次只处理一位买家。',
      caveat: '单机测试全都能过。两台服务器就是两把锁，最后一件可能被各卖一次。',
    },
    cas: {
      name: 'CAS 乐观锁',
      summary: '库存仍等于读到的值时才更新；失败的买家从头再来。',
      caveat: '每轮只有一人成功，其余都要重做。如果不重试，就会出现有货却买不到。',
    },
    'stock-positive': {
      name: 'WHERE stock > 0',
      summary: '由更新语句自己检查是否还有库存，不需要重试。',
      caveat: '每位买家仍会访问数据库，更新都在同一行的行锁上排队。',
    },
    'watch-multi': {
      name: 'WATCH 加 MULTI',
      summary: '库存放在 Redis。`WATCH` 之后库存若有变化，`EXEC` 就不执行，买家从头再来。',
      caveat: '人越多，重试越多。每位买家要独占一个连接，客户端自动重连还会让 `WATCH` 悄悄失效。',
    },
    'redis-lock': {
      name: 'Redis 分布式锁',
      summary: '两台服务器用 `SET NX PX` 争同一把锁，在锁内检查并扣减。',
      caveat: '整场秒杀一次只能处理一位买家。持锁时间超过 {leaseMs} 的租期，或 Redis 丢了锁，仍会超卖。',
    },
    'lua-decrement': {
      name: 'Lua 扣减',
      summary: '库存放在 Redis。一个脚本完成检查和扣减，之后再准备订单。',
      caveat:
        '服务器在脚本之后宕机，这一件就卖不出去；故障转移也可能丢掉扣减。会重发的客户端（ioredis 默认如此）可能让脚本执行两次，为一位买家扣掉两件。数据库里仍应保留 `WHERE stock > 0` 兜底。',
    },
  },
  params: {
    stock: '库存',
    buyers: '买家数',
    arrivalGapMs: '买家到达间隔',
    workMs: '准备订单耗时',
    leaseMs: '锁的租期',
  },
  metrics: { sold: '卖出', oversold: '超卖', retries: '冲突后重试', saleMs: '处理完所有买家的耗时' },
  phrases: {
    'holds.title': '没有超卖',
    'holds.detail': '库存 {stock} 件，卖出 {sold} 件。',
    'oversold.title': '卖出的比库存还多',
    'oversold.detail': '库存只有 {stock} 件，却卖出了 {sold} 件。',
    stalled: '有人想买，库存却没有卖完。',
    'few-buyers': '每位买家都能分到一件，不可能超卖。请把“买家数”调到大于“库存”。',
    'one-server': '{server} 没有答复任何买家，两台服务器没有真正一起卖过。请去掉挡住它或 Redis 的故障。',
    'not-sold-out': '没有出现库存卖完之后再拒绝买家的情况。请去掉让库存丢失或让秒杀提前结束的故障。',
    'unheard-sale':
      '数据库里的库存已经为负，但有服务器没收到扣减结果，也就没有答复买家。请去掉挡住它的故障。',

    reads: '服务器 {client} 为买家 {item} 查到库存为 {seen}，开始准备订单。',
    reserves: '脚本为买家 {item} 查到有货，并在同一步里扣下一件。',
    conflict: '为买家 {item} 查过之后，库存已经变了。更新被拒绝，{client} 从头再来。',
    sells: '{client} 卖给买家 {item} 一件。',
    'sells-last': '{client} 把最后一件卖给买家 {item}。',
    oversells: '{client} 卖给买家 {item} 一件并不存在的商品。',
    'oversells.unchecked': '{client} 依据先前查到的库存，卖给买家 {item} 一件并不存在的商品。',
    'oversells.reset':
      '连接重置让买家 {item} 的 `WATCH` 失效了。{client} 的客户端库悄悄重连，`EXEC` 在毫无保护的情况下执行，卖出一件并不存在的商品。',
    'oversells.unwatched':
      '重启让买家 {item} 的 `WATCH` 失效了。{client} 的客户端库悄悄重连，`EXEC` 在毫无保护的情况下执行，卖出一件并不存在的商品。',
    overruns: '{client} 还没处理完买家，{leaseMs} 的租期就到了。',
    'sold-out': '{client} 发现已无库存，告诉买家 {item} 已售罄。',
    tally: '库存 {stock} 件，共卖出 {sold} 件，冲突后重试 {retries} 次。',

    'mark.done': '第 {item} 件',
    'mark.oversold': '第 {sale} 件，库存仅 {stock}',
    'mark.sold-out': '售罄',
  },
}
