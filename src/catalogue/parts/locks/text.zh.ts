import type * as en from './text.en.ts'

export const holdPhrases: typeof en.holdPhrases = {
  'holds.title': '同一时刻只有一个持锁者',
  'holds.detail': '没有客户端在别人持锁工作期间拿到锁。',
  'two-holders.title': '两个客户端同时持锁',
  'two-holders.detail': '{other} 和 {client} 都认为自己持有锁，持续了 {forMs}。',
  stalled: '但有客户端没能完成工作。',

  takes: '{client} 拿到了锁。',
  'takes-in-turn': '{other} 用完之后，{client} 才拿到锁。',
  'takes-over': '{other} 持锁时崩溃了，现在 {client} 拿到了锁。',
  'takes-too': '{client} 拿到了锁，而 {other} 仍以为锁在自己手里。',
  'kept-out': '{client} 申请锁被拒绝，于是不断重试。',
  lapses: '{client} 还没做完，租期就到了。{client} 对此毫不知情。',
  finishes: '{client} 在拿到锁 {heldMs} 后完成了工作。',
  unfinished: '运行在 {endMs} 后结束，仍有工作没有完成。',

  'mark.two-holders': '同时持锁 {forMs}',
}

export const withdrawalPhrases: typeof en.withdrawalPhrases = {
  'holds.title': '没有丢失更新',
  'holds.detail': '最终余额是 {balance}，每笔完成的取款都已生效。',
  'lost-update.title': '丢失了一次更新',
  'lost-update.detail': '最终余额是 {balance}，本应是 {rightBalance}。',
  stalled: '但两笔取款没有全部完成。',
  'fenced-off': '数据库拒绝了 {client}：令牌 {token} 低于门槛 {fence}。{client} 从头再来。',
  overwrites: '{other} 和 {client} 都写入了 {value}，一笔取款凭空消失。',
  'writes-last': '{client} 写入 {balance}，两笔取款都已生效。',
  'never-done': '过了 {endMs}，两笔取款仍未全部完成。',
  'mark.lost-update': '更新丢失：应为 {rightBalance}',
  'mark.db-read': '读到 {value}',
  'mark.db-read-token': '读到 {value}，令牌 {token}',
  'mark.db-write': '写入 {value}',
  'mark.db-refused': '拒绝令牌 {token}',
}
