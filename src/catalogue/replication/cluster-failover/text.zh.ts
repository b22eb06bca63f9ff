import { outageZh } from '../../parts/outage/text.zh.ts'
import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '一个分片宕机，整个集群拒绝服务',
  summary:
    '集群有三个主节点。A 写 redis1 的分片，B 写 redis2 的分片。随后 redis1 宕机，两个客户端继续尝试 {watchMs}。',
  invariant: '宕机主节点的槽恢复服务，且不再中断。',
  variants: {
    'no-replica': {
      name: '没有从节点',
      summary: '只有三个主节点，没有谁能接替。',
      caveat:
        '其他主节点不会接管宕机节点的槽。`cluster-require-full-coverage no` 能让健康的分片继续服务，但救不了这个分片。',
    },
    replica: {
      name: '三主三从',
      summary: '每个主节点有一个从节点，可由其他主节点投票选它接替。',
      caveat:
        '服务器数量翻倍，而且客户端发送 `READONLY` 之前，从节点不提供读服务。尚未复制的写入会丢失。多数主节点宕机时无法选举。',
    },
  },
  params: {
    nodeTimeoutMs: '节点超时',
    watchMs: '持续尝试',
    mastersCrashed: '宕机的主节点数',
    requireFullCoverage: '要求全覆盖',
  },
  metrics: {
    failoverMs: '宕机到提升',
    outageMs: '宕机到 A 恢复写入',
    refusedElsewhere: 'B 被拒绝的写入',
  },
  phrases: {
    ...outageZh,
    'holds.title': '宕机主节点的槽恢复了服务',
    'holds.detail':
      '宕机 {outageMs} 后，A 恢复写入。在另一个分片上，B 收到了 {refusedElsewhere} 次 `CLUSTERDOWN`。',
    'never-resumed.title': '宕机主节点的槽没有恢复写入',
    'stopped-again.title': '写入一度恢复，随后彻底中断',
    'stopped-again.detail':
      '宕机 {outageMs} 后，A 恢复了写入，但最后 {failed} 次写入全部失败，持续了 {forMs}。',
    'unknown.gave-up': '还看不出写入能否恢复，{client} 就停止了尝试。请调大“持续尝试”，或调小“节点超时”。',
    stalled: '结束时，两个客户端并非都能写入。',

    agreed: '故障发生 {afterMs} 后，多数主节点认定 redis1 已下线（FAIL）。节点超时为 {nodeTimeoutMs}。',
    'refuses-uncovered':
      '{node} 运行正常，B 的键也在它上面，却回复 `CLUSTERDOWN`。默认情况下，只要有槽没有可用的主节点，所有分片都拒绝服务。',
    'refuses-in-minority':
      '{node} 向 B 回复 `CLUSTERDOWN`：它联系不上多数主节点。没有多数派，也选不出新的主节点。',
    refuses: '{node} 向 B 回复 `CLUSTERDOWN`。',
    elected: '各主节点投票选出 {node}。故障发生 {failoverMs} 后，它接管了 redis1 的槽。',
    'never-agreed':
      '各主节点始终没有认定 redis1 已下线（FAIL），这需要多数主节点同意。在此之前，谁也不能接替它。',
  },
}
