import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '限流器放过了太多请求',
  summary:
    '限额是每 {windowMs} 最多 {limit} 个请求。两波突发各 {burstSize} 个，相隔 {gapMs}，分别落在窗口边界两侧；第三波再过一个多窗口才到。',
  invariant: '任意 {windowMs} 内放行的请求不超过 {limit} 个。',
  unfair: '被耽搁的请求会晚些放行，和后来的请求挤在一起，用哪种限流器都一样。',
  variants: {
    'fixed-window': {
      name: '固定窗口',
      summary: '每个时间窗口用一个单独的键，以 `INCR` 计数。',
      caveat:
        '只占一个很小的键。但每到边界计数就重新开始，边界前后最多能放过两倍限额。会重发的客户端（ioredis 默认如此）可能把一个请求计两次。',
    },
    'same-member': {
      name: '时间戳作成员',
      summary: '用有序集合记录最近 {windowMs} 的请求，分数和成员都是时间戳。',
      caveat: '集合里同一个成员只存一份，同一毫秒的请求只算一个。逐个发请求的测试发现不了这个问题。',
    },
    'sliding-window': {
      name: '滑动窗口',
      summary: '同样的记录，但每个请求的成员唯一。清理、计数和添加在一个脚本里完成。',
      caveat:
        '每个放行的请求都要存一条记录，限额大时很占内存。多台服务器时钟不一致时，应在脚本里用 `TIME` 取时间。重启会丢掉窗口里的记录。会重发的客户端（ioredis 默认如此）会让脚本执行两次，请求可能被自己留下的记录挡住。',
    },
    'token-bucket': {
      name: '令牌桶',
      summary: '桶里最多放 {limit} 个令牌，在 {windowMs} 内匀速补满。脚本为每个请求取走一个。',
      caveat:
        '无论限额多大，都只占一个很小的哈希。但它限制的是平均速率和突发量，而不是每个窗口：满桶加上补充的令牌，一个窗口内最多能放过接近两倍的限额。把桶调小会更接近限额。重启会让桶变满；会重发的客户端可能为一个请求花掉两个令牌。',
    },
  },
  params: { limit: '限额', windowMs: '窗口长度', burstSize: '每波请求数', gapMs: '两波的间隔' },
  metrics: { admitted: '放行', refused: '拒绝', mostInWindow: '单个窗口最多放行' },
  phrases: {
    'holds.title': '没有超过限额',
    'holds.detail': '最忙的 {windowMs} 放行了 {mostInWindow} 个，限额是 {limit} 个。',
    'over-limit.title': '超过了限额',
    'over-limit.detail': '{spanMs} 内放行了 {count} 个请求，而限额是每 {windowMs} 最多 {limit} 个。',
    stalled: '还有余量，却有请求没被放行。',
    unanswered: '窗口边界两侧的两波请求没有全部得到限流器的答复。请去掉让 A 或 Redis 停下的故障。',
    'under-limit':
      '没有哪个窗口的请求超过 {limit} 个，也就没有请求需要拒绝。请调大“每波请求数”，或调小“限额”。',

    burst: '{arrivedMs} 时来了 {burstSize} 个请求，放行 {passed} 个。',
    'burst.late': '{arrivedMs} 时到达的 {burstSize} 个请求等了 {waitedMs} 才得到答复，此刻放行 {passed} 个。',
    'burst.failed':
      '{arrivedMs} 时到达的 {burstSize} 个请求中，有 {failed} 个没得到 Redis 的答复而被拒绝，放行 {passed} 个。',
    'burst.counter':
      '{arrivedMs} 时来了 {burstSize} 个请求，放行 {passed} 个。本窗口自己的计数器 `{key}` 为 {count}。',
    'burst.set':
      '{arrivedMs} 时来了 {burstSize} 个请求，放行 {passed} 个。有序集合里现在有 {members} 个成员。',
    'burst.bucket': '{arrivedMs} 时来了 {burstSize} 个请求，放行 {passed} 个。桶里还剩 {tokens} 个令牌。',
    tally: '共放行 {admitted} 个，拒绝 {refused} 个。最忙的 {windowMs} 放行了 {mostInWindow} 个。',

    'mark.burst': '{burstSize} 个中放行 {passed} 个',
    'mark.edge': '固定窗口的边界',
    'mark.within': '{windowMs} 内 {mostInWindow} 个，限额 {limit}',
    'mark.over': '{spanMs} 内 {count} 个，限额 {limit}',
  },
}
