import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '永远做不完的全量同步',
  summary:
    '从节点加载全量数据需要 {copyMs}。其间主节点每秒接受 {writesPerSecond} 次 {valueKb} KB 的写入，都得替它存着。',
  invariant: '写入不停，从节点也能完成同步。',
  variants: {
    'small-limit': {
      name: '上限过小',
      summary:
        '`client-output-buffer-limit` 只允许主节点为从节点缓存 {limitMb} MB。默认值是 256 MB，或超过 64 MB 持续一分钟以上，耗时几分钟的同步就可能超限。',
      caveat:
        '一次同步期间的写入会超限，下一次同样会。主节点反复 fork、反复发送全部数据，也没有可供故障转移的从节点。',
    },
    'large-limit': {
      name: '调大上限',
      summary: '主节点最多可缓存 {limitMb} MB。硬限制和软限制都按写入速率乘以同步耗时估算，再留出余量。',
      caveat: '主节点要在 `maxmemory` 之外多留这么多内存。数据变多或写入突增时，循环还会出现。',
    },
  },
  params: {
    limitMb: '缓冲区上限（MB）',
    copyMs: '加载耗时',
    writesPerSecond: '写入速率',
    valueKb: '值的大小（KB）',
  },
  metrics: { fullSyncs: '全量同步次数', drops: '被断开次数' },
  phrases: {
    'holds.title': '从节点完成了同步',
    'holds.detail': '在 {limitMb} MB 的上限下，共做了 {fullSyncs} 次全量同步。',
    'never-in-sync.title': '从节点始终没能完成同步',
    'never-in-sync.detail':
      'redis1 发起了 {fullSyncs} 次全量同步，redis2 因超过 {limitMb} MB 的上限被断开 {drops} 次。',
    'unknown.never-caught-up':
      '既没有看到从节点追上，也没有看到它被反复断开。请去掉挡住 redis1、redis2 或监控方的故障。',
    'unknown.no-load':
      '没有一次全量同步是在 A 按设定速率写入时完成的。请调大“加载耗时”或“写入速率”，并让 A 和两个节点保持运行。',
    stalled: '从节点始终没有确认自己已经追上。',

    copy: 'redis2 无法从积压缓冲区续传，redis1 只好发送全部数据。在 redis2 加载完之前，新的写入都堆在 redis1 为它准备的输出缓冲区里。',
    drops: '这个缓冲区超过了 {limitMb} MB。redis1 关闭连接，丢弃缓冲区。',
    'copy-again': 'redis2 重新连上。积压缓冲区里没有它错过的数据，全量同步从头再来。',
    'drops-again': '缓冲区再次超过 {limitMb} MB，redis2 又被断开。',
    'caught-up': '`WAIT` 确认 redis2 已经追上。',
    'gives-up': '监控方放弃等待：`WAIT` 始终没有确认 redis2 已经追上。',
  },
}
