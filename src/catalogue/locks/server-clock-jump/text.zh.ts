import { withdrawalMetrics, withdrawalPhrases } from '../../parts/locks/text.zh.ts'
import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: 'Redis 的时钟跳变',
  summary:
    '两个客户端在租期为 {leaseMs} 的锁的保护下，各从 100 的余额中取走 10。{jumpAfterMs} 后，redis1 的时钟向前跳了 {jumpMs}，就像 NTP 或运维人员校时那样。',
  invariant: '不丢失任何更新。',
  variants: {
    'single-node': {
      name: '单个 Redis',
      summary: '在一个节点上执行 `SET NX PX`，节点按自己的系统时钟记下到期时刻。',
      caveat:
        '时钟向前跳，所有 TTL 同时变短；向后跳则同时变长。应让 NTP 平滑校时，不要在运行中的服务器上直接改时间。',
    },
    redlock: {
      name: 'Redlock',
      summary: '加锁需要五个主节点中的三个。A 的请求只能及时到达三个，而时钟跳变的正是其中之一。',
      caveat: 'Redlock 容忍少量时钟漂移，但容忍不了跳变。持锁者若只是刚好过半，一个节点就能让它失去多数派。',
    },
    fencing: {
      name: 'Fencing 令牌',
      summary: '单个 Redis 上的锁，加上从数据库取得的递增令牌；数据库拒绝比它见过的更小的令牌。',
      caveat: '仍然可能有两个持锁者，被拒绝的一方要重做。令牌必须来自计数器，不能来自时钟。',
    },
  },
  params: { jumpMs: '跳变幅度', jumpAfterMs: '跳变时刻', leaseMs: '租期', workMs: '业务耗时' },
  metrics: withdrawalMetrics,
  phrases: {
    ...withdrawalPhrases,
    'unknown.no-jump':
      '持锁期间，没有哪台存着锁的服务器时钟向前跳变。请把“跳变时刻”调到 A 工作期间，或去掉让 A 停下的故障。',
    'unknown.no-rival':
      '从时钟跳变到持锁者做完，没有竞争者的请求到达 Redis。请调大“业务耗时”，或去掉拖住竞争者的故障。',
  },
}
