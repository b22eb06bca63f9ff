import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '一笔支付被计了两次',
  summary:
    '商城通过真实的 ioredis 在 Redis 里给 {payments} 笔支付计数。回复变慢了，而第二笔支付发出 {resetAfterMs} 后，连接被重置。',
  invariant: '每笔支付只计一次。',
  variants: {
    default: {
      name: '默认配置',
      summary:
        '每笔支付执行一次 `INCR`，商城的代码里没有任何重试。但 ioredis 重连后，会自动重发所有没收到回复的命令。',
      caveat: '客户端分不清丢的是命令还是回复。即使不重发，商城也仍然不知道这笔支付到底计了没有。',
    },
    'request-id': {
      name: '每笔支付带唯一 ID',
      summary: '用 Lua 脚本先以 `SET NX` 记下支付 ID，只有第一次出现的 ID 才计数。',
      caveat: '每个 ID 要占一天的内存，过期之后再重复仍会多计。在集群里，计数器和这些 ID 必须在同一个槽。',
    },
  },
  params: { payments: '支付笔数', replyLagMs: '回复的延迟', resetAfterMs: '第二笔支付后多久重置连接' },
  metrics: { paid: '已确认的支付', counted: 'Redis 里的计数', resent: '被重发的命令' },
  phrases: {
    'holds.title': '每笔支付都只计了一次',
    'holds.detail': '有一笔支付不止一次到达 Redis，但 {paid} 笔支付的计数仍是 {counted}。',
    'too-many.title': '有支付被重复计数',
    'too-many.detail': '商城发起了 {begun} 笔支付，Redis 里的计数却是 {counted}。',
    'too-few.title': '已确认的支付丢了',
    'too-few.detail': 'Redis 确认过 {paid} 笔支付，现在的计数却是 {counted}。',
    'unknown.unfinished': '{client} 没有处理完所有支付。请去掉挡住它的故障。',
    'unknown.no-count': '最后没能读到计数器。请让 redis1 恢复。',
    'unknown.no-repeat':
      '没有哪笔支付被 Redis 执行两次，所以什么也没检验到。请让重置发生在回复还在路上的时候，也就是早于回复的延迟。',
    stalled: '商城没有处理完所有支付。',

    ran: 'Redis 执行第 {number} 笔支付的 `{command}`，返回 {answer}。',
    'reply-lost': '商城的连接断了，没有收到第 {number} 笔支付的回复。',
    resent: 'ioredis 重连成功，把这条 `{command}` 又发了一遍。商城的代码并没有要求重试。',
    'ran-again': 'Redis 又执行了一次，返回 {answer}。',
    recognised: '脚本发现第 {number} 笔支付已经处理过，没有再计数。',
    tally: '计数器最终是 {counted}，商城确认了 {paid} 笔支付。',

    'mark.again': '重发',
  },
}
