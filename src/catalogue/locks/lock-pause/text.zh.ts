import { withdrawalMetrics, withdrawalPhrases } from '../../parts/locks/text.zh.ts'
import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '持锁进程停顿',
  summary:
    '两个客户端在租期为 {leaseMs} 的锁的保护下，各从 100 的余额中取走 10。A 的整个进程停顿了 {pauseMs}，就像一次很长的 GC。',
  invariant: '不丢失任何更新。',
  variants: {
    watchdog: {
      name: '看门狗',
      summary: 'Redisson 的锁：持锁进程里的定时器每过三分之一租期续期一次。',
      caveat:
        '看门狗会随进程一起停顿，而 Redis 自己从不续期。写入前再检查一次锁也没用：停顿可能恰好发生在检查之后。',
    },
    redlock: {
      name: 'Redlock',
      summary: '在五个独立的主节点中至少拿到三个，才算加锁成功。',
      caveat: '五台服务器防的是服务器故障，防不了客户端变慢：租期在每一台上都会到期。',
    },
    zookeeper: {
      name: 'ZooKeeper',
      summary: '类 ZooKeeper 服务的抽象模型：客户端的会话不结束，锁就不释放。',
      caveat: '停顿的客户端不发心跳，看起来和宕机一样。服务器对锁的归属意见一致，却拦不住旧持锁者写入。',
    },
    fencing: {
      name: 'Fencing 令牌',
      summary: '看门狗锁，加上从数据库取得的递增令牌；数据库拒绝比它见过的更小的令牌。',
      caveat: '仍然可能有两个持锁者，被拒绝的一方要重做。持锁者写入的每个存储都必须检查令牌。',
    },
  },
  params: {
    pauseMs: '停顿时长',
    pauseAfterMs: 'A 停顿的时刻',
    leaseMs: '租期或会话超时',
    workMs: '业务耗时',
  },
  metrics: withdrawalMetrics,
  phrases: {
    ...withdrawalPhrases,
    'freezes-holding': '{client} 做到一半就停顿了。所有线程都停了，没有谁能给锁续期。',
    'wakes-unaware': '{client} 恢复运行，从停下的地方继续，仿佛锁还在自己手里。',
    'unknown.no-pause':
      '没有客户端在持锁期间停顿。请把“A 停顿的时刻”调到小于“业务耗时”，或去掉让 A 停下的故障。',
  },
}
