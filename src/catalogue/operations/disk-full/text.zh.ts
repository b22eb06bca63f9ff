import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '磁盘写满，所有写入被拒',
  summary:
    '距上次快照超过 {saveSeconds} 秒，Redis 就再做一次；A 每秒写入 {writesPerSecond} 个订单。磁盘写满，持续 {fullForMs}。',
  invariant: '没有写入被拒绝。',
  variants: {
    default: {
      name: '出错即停写',
      summary: '`stop-writes-on-bgsave-error` 保持默认值 `yes`。',
      caveat:
        '只要一次快照失败，所有写命令连同 `PING` 都会收到 `MISCONF`，直到有快照成功为止。哨兵会把这样的主节点判为下线。',
    },
    'keep-writing': {
      name: '继续写入',
      summary: '设置 `stop-writes-on-bgsave-error no` 后，快照失败不影响写入。',
      caveat:
        '数据没有落盘，客户端却毫不知情：一旦崩溃，上次成功快照之后的写入全部丢失。请对 `rdb_last_bgsave_status` 设置告警。开启 `appendonly yes` 时，磁盘写满仍会导致停写。',
    },
  },
  params: { saveSeconds: '快照间隔（秒）', fullForMs: '磁盘写满时长', writesPerSecond: '写入速率' },
  metrics: { refused: '被拒绝的写入', failedSaves: '失败的快照', unsaved: '未进快照的写入（峰值）' },
  phrases: {
    'holds.title': '没有写入被拒绝',
    'holds.detail':
      '快照失败了 {failedSaves} 次，Redis 照常服务。最多时有 {unsaved} 次已确认的写入只存在于内存中。',
    'refused.title': 'Redis 拒绝了写入',
    'refused.detail': '由于快照失败，{refused} 次写入收到了 `MISCONF`。',
    'unknown.no-failure':
      '磁盘写满期间没有触发快照。请把“磁盘写满时长”调到快照间隔以上，并让 A 和 redis1 保持运行。',
    'unknown.no-write': '快照处于失败状态期间，没有看到写入到达 Redis。请去掉挡住 A 或 redis1 的故障。',
    stalled: '但多数写入因其他原因失败了。',

    'save-fails': '到了做快照的时候，却写不进磁盘。`rdb_last_bgsave_status` 变为 `err`。',
    refuses: 'A 的写入收到 `MISCONF`。此时读命令仍然可用，`PING` 却不行。',
    takes: 'A 的写入照常得到确认。它只存在于内存中，而 A 无从得知。',
    'still-refuses': '磁盘已有空间，写入却仍被拒绝：只有快照成功才能解除，而 Redis 每次重试要间隔 5 秒以上。',
    saves: '首次失败 {afterMs} 后，快照成功。',

    'mark.saved': '重新保存成功',
  },
}
