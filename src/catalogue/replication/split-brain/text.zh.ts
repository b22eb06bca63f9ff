import { nothingLostZh, outageZh } from '../../parts/outage/text.zh.ts'
import type { en } from './text.en.ts'

export const zh: typeof en = {
  symptoms: '脑裂, 双主, 网络分区, 写入丢失',
  title: '脑裂：同时出现两个主节点',
  summary: '主节点与从节点、哨兵之间的网络中断 {cutForMs}。客户端仍然连得上它，并且一直在写。',
  invariant: '不丢失任何已确认的写入。',
  variants: {
    default: {
      name: '默认配置',
      summary: '主节点自行确认每次写入，不管有没有从节点在接收。',
      caveat:
        '网络恢复后丢失并未结束：旧主节点会继续接受写入，直到约 10 秒后被哨兵降为从节点。订阅了 `+switch-master` 的客户端可以更早切走。',
    },
    'min-replicas': {
      name: 'min-replicas',
      summary:
        '配置 `min-replicas-to-write 1` 和 `min-replicas-max-lag {maxLagSeconds}`，主节点收不到从节点的消息就拒绝写入。',
      caveat: '它只能限制丢失的量：主节点察觉之前的写入仍会丢失。而且从节点全部宕机时，主节点也无法写入。',
    },
    wait: {
      name: 'WAIT',
      summary: '只有 `WAIT` 在 {waitTimeoutMs} 内确认已有从节点收到，写入才算成功。',
      caveat:
        '每次写入要多等一次到从节点的往返，未得到确认的写入可能保留也可能丢失。如果哨兵提升了未确认的从节点，仍会失效。',
    },
  },
  params: {
    cutAfterMs: '分区时刻',
    cutForMs: '分区时长',
    writesPerSecond: '写入速率',
    downAfterMs: '哨兵 down-after',
    maxLagSeconds: 'min-replicas-max-lag（秒）',
    waitTimeoutMs: 'WAIT 超时',
  },
  metrics: {
    acknowledgedWrites: '已确认的写入',
    lostWrites: '其中丢失',
    lostAfterHealing: '网络恢复后丢失',
    failedWrites: '失败的写入',
    failoverMs: '分区到 +switch-master',
    demotionMs: '网络恢复到降级',
  },
  phrases: {
    ...outageZh,
    ...nothingLostZh,

    cut: '{node} 与其他服务器之间的网络中断，客户端仍然连得上它。',
    refuses: '分区 {afterMs} 后，{node} 回复 `NOREPLICAS`：没有从节点按时汇报。',
    unconfirmed: '{node} 接受了写入，但 `WAIT` 发现没有从节点收到。{client} 不把它算作成功。',
    'promoted-too': '分区 {afterMs} 后，哨兵宣布 {node} 为主节点。{old} 对此一无所知，于是有了两个主节点。',
    healed: '网络恢复。',
    'healed-split': '网络恢复了，但 {node} 仍是主节点。哨兵要先观察一段时间才会处理。',
    demoted: '{sentinel} 这时才让 {node} 降为从节点。它的客户端被断开，只有它才有的数据被丢弃。',

    'mark.two-masters': '两个主节点并存 {forMs}',
  },
}
