import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '统计独立访客（UV）',
  summary:
    '{users} 个用户中，每天最多有 {visitors} 个来访，有些人会来两次。每天一个键，共统计 {days} 天。占用的内存越少，能知道的也越少。',
  invariant: '每天的计数误差都不超过 {targetRate}。',
  unfair: '被重启清空的访问，用哪种结构都统计不到。',
  variants: {
    hyperloglog: {
      name: 'HyperLogLog',
      summary: '无论来多少访客，`PFADD` 都只维护 16,384 个小寄存器，最多 12 kB（实际分配 14 kB）。',
      caveat: '0.81% 是标准误差，不是误差上限：基数较大时，约三分之一的结果偏差更大。它也无法回答谁来过。',
    },
    bitmap: {
      name: '位图',
      summary: '每个用户 ID 对应一位，来访时置 1。`BITCOUNT` 的结果是精确的。',
      caveat: '内存取决于最大的 ID，访客再少也一样；字符串扩容时还可能多预留一倍。ID 必须是不太大的整数。',
    },
    set: {
      name: '集合',
      summary: '`SADD` 保存每一个 ID。`SCARD` 的结果是精确的，ID 可以是任意字符串。',
      caveat: '内存随访客数增长，访问量大时会形成大 key。',
    },
  },
  params: {
    visitors: '每天的访客数',
    users: '用户 ID 范围',
    days: '天数',
    targetRate: '允许的误差',
  },
  metrics: {
    bytesPerDay: '每天占用的字节',
    typicalErrorRate: '典型误差（均方根）',
    worstErrorRate: '最大误差',
    daysOff: '误差超标的天数',
  },
  phrases: {
    'holds.title': '每天的计数都达到了精度要求',
    'holds.detail': '最大误差为 {worstErrorRate}，允许的误差为 {targetRate}。每天占用 {bytesPerDay} 字节。',
    'count-off.title': '计数偏差达到 {worstErrorRate}',
    'count-off.detail': '{days} 天中有 {daysOff} 天的误差超过 {targetRate}，每天占用 {bytesPerDay} 字节。',
    stalled: '有些天没有统计到。',
    uncounted: '{days} 天中只有 {counted} 天被完整记录并统计。请去掉让应用或 Redis 停下的故障。',

    none: '一天也没能统计。',
    counted: '第 {day} 天来了 {visitors} 个不同的访客，Redis 统计出 {count} 个。',
    memory: '`MEMORY USAGE` 显示这一天占用 {bytes} 字节，平均每个访客 {bytesEach} 字节。',
    worst: '第 {day} 天偏差最大：实际 {visitors}，统计出 {count}，误差 {worstErrorRate}。',
    exact: '每天的计数都是精确的，这些键共占用 {totalBytes} 字节。',
    inexact: '典型误差为 {typicalErrorRate}，这些键共占用 {totalBytes} 字节。',

    'mark.count': '第 {day} 天：实际 {visitors}，统计 {count}',
    'mark.worst': '第 {day} 天：实际 {visitors}，统计 {count}，偏差 {errorRate}',
    'mark.off': '偏差 {errorRate}',
    'mark.memory': '每天 {bytesPerDay} 字节，共 {totalBytes} 字节',
  },
}
