import type { stagingEn } from './staging.en.ts'

export const stagingZh: typeof stagingEn = {
  'lock-service': '锁服务（{members}）是抽象模型，没有可以运行的真实进程。',
  'power-cut': '{node} 的断电无法重现：进程被杀死后，内核仍会把尚未刷盘的数据写入磁盘。',
  skew: '{node} 的时钟跳变无法重现：真实的 redis-server 读的是整台机器共用的时钟。',
  'cluster-disk':
    '集群中 {node} 的磁盘写满无法重现：用来模拟磁盘写满的文件大小限制也会让它无法原地改写 nodes.conf，进程会因此退出。',
  'slow-disk': '{node} 的慢磁盘（fsyncMs）无法重现：真实 fsync 的耗时取决于本机的磁盘。',
}
