import type { en } from './text.en.ts'

export const zh: typeof en = {
  symptoms: '限流, 固定窗口, 滑动窗口, 临界问题, 计数器限流, INCR, ZADD',
  title: '限流器放过了太多请求',
  summary:
    '限额是每 {windowMs} 最多 {limit} 个请求。两波突发各 {burstSize} 个，相隔 {gapMs}，分别落在窗口边界两侧；第三波很久之后才到。',
  invariant: '任意 {windowMs} 内放行的请求不超过 {limit} 个。',
  variants: {
    'fixed-window': {
      name: '固定窗口',
      summary: '每个时间窗口用一个单独的键，以 `INCR` 计数。',
      caveat: '只占一个很小的键。但每到边界计数就重新开始，边界前后最多能放过两倍限额。',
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
        '每个放行的请求都要存一条记录，限额大时很占内存。多台服务器时钟不一致时，应在脚本里用 `TIME` 取时间。重启会丢掉窗口里的记录；请求在路上耽搁太久，到达时记录也可能已经过期。',
    },
  },
  params: { limit: '限额', windowMs: '窗口长度', burstSize: '每波请求数', gapMs: '两波的间隔' },
  metrics: { admitted: '放行', refused: '拒绝', mostInWindow: '单个窗口最多放行' },
  phrases: {
    'holds.title': '没有超过限额',
    'holds.detail': '最忙的 {windowMs} 放行了 {mostInWindow} 个，限额是 {limit} 个。',
    'over-limit.title': '超过了限额',
    'over-limit.detail': '{spanMs} 内放行了 {count} 个请求，而限额是每 {windowMs} 最多 {limit} 个。',
    stalled: '限流器在还有余量时拒绝了请求。',

    burst: '{arrivedMs} 时来了 {burstSize} 个请求，放行 {passed} 个。',
    'burst.counter':
      '{arrivedMs} 时来了 {burstSize} 个请求，放行 {passed} 个。本窗口自己的计数器 `{key}` 为 {count}。',
    'burst.set':
      '{arrivedMs} 时来了 {burstSize} 个请求，放行 {passed} 个。有序集合里现在有 {members} 个成员。',
    tally: '共放行 {admitted} 个，拒绝 {refused} 个。最忙的 {windowMs} 放行了 {mostInWindow} 个。',

    'mark.burst': '{burstSize} 个中放行 {passed} 个',
    'mark.over': '{spanMs} 内 {count} 个，限额 {limit}',
  },
}
