import type * as en from './text.en.ts'

export const lockPhrases: typeof en.lockPhrases = {
  'lock.takes': '{client} 拿到了锁。',
  'lock.takes-confirmed': '{client} 在 {nodes} 上拿到了锁，`WAIT` 确认已有从节点收到。',
  'lock.takes-majority': '{client} 在五个主节点中的 {granted} 个（{nodes}）上拿到了锁。',
  'lock.takes-committed': '多数节点已提交请求，{nodes} 把锁交给 {client}。',
  'lock.takes-in-turn': '{other} 释放之后，{client} 拿到了锁。',
  'lock.takes-over': '{other} 崩溃时没有释放锁，现在 {client} 拿到了锁。',
  'lock.takes-too': '{client} 拿到了锁，而 {other} 还在持锁工作。',
  'lock.takes-from-frozen': '{client} 拿到了锁。{other} 正处于停顿中，仍以为锁在自己手里。',
  'lock.granted-unheard': '{node} 把锁给了 {client}，但回复没能送到 {client}。',
  'lock.kept-out': '{client} 申请锁被拒绝，于是不断重试。',
  'lock.finishes': '{client} 在拿到锁 {heldMs} 后完成了工作。',
  'lock.release-to-dead': '{client} 做完了，但释放锁的命令发给了已经宕机的 {node}。',
  'lock.release-lost': '{client} 做完后发出了释放锁的命令，但 {node} 始终没有确认。',
  'lock.release-counted': '{client} 做完后释放了锁，但它被计数了不止一次，键仍然留着。',
  'lock.release-uncopied': '{client} 在 {node} 上释放了锁，但这次释放没有复制到新的主节点。',
  'lock.lapses': '{client} 还没做完，租期就到了。{client} 对此毫不知情。',
  'lock.lapses-frozen': '{client} 还在停顿，租期就到了。',
  'lock.expired': '{client} 的键还没释放，租期就到了。',
  'lock.jumped': '{node} 的时钟一下跳过了 {client} 的键的到期时刻，键立即过期，而 {client} 毫不知情。',
  'lock.session-expired': '锁服务没有按时收到 {client} 的消息，于是结束它的会话，锁也随之释放。',
  'lock.deleted': '{by} 发送 `DEL` 释放自己的锁，删掉的却是 {client} 的键。',
  'lock.replaced': '按 {by} 的时钟，{client} 的锁已经过期，{by} 用 `GETSET` 换掉了过期时间。',
  'lock.forgotten': '{node} 重启后没有任何数据，忘掉了 {client} 的锁。',
  'lock.failover': '哨兵把 {node} 提升为主节点，而它上面没有 {client} 的键。',
  'lock.gone': '{by} 来申请时，{node} 上没有 {client} 的键。',

  'mark.two-holders': '同时持锁 {forMs}',
}

export const holdPhrases: typeof en.holdPhrases = {
  ...lockPhrases,
  'holds.title': '同一时刻只有一个持锁者',
  'holds.detail': '没有客户端在别人持锁工作期间拿到锁。',
  'two-holders.title': '两个客户端同时持锁',
  'two-holders.detail': '{other} 和 {client} 都认为自己持有锁，持续了 {forMs}。',
  stalled: '但有客户端没能完成工作。',
  'unknown.one-holder': '持有过锁的客户端不足两个。请去掉让另一个客户端停下的故障。',
  'unknown.holder-died': '{client} 没做完工作就崩溃了，无从知道锁能否撑到工作结束。请去掉这次崩溃。',
  'unknown.no-rival': '持锁者工作期间，没有别的客户端来申请锁。请加长业务耗时，或去掉拖住另一方的故障。',
}

export const withdrawalPhrases: typeof en.withdrawalPhrases = {
  ...lockPhrases,
  'holds.title': '没有丢失更新',
  'holds.detail': '最终余额是 {balance}，每笔完成的取款都已生效。',
  'lost-update.title': '丢失了一次更新',
  'lost-update.detail': '最终余额是 {balance}，本应是 {rightBalance}。',
  stalled: '但两笔取款没有全部完成。',
  'unknown.one-writer': '写入余额的客户端不足两个，谈不上丢失更新。请去掉让另一个客户端停下的故障。',
  'fenced-off': '数据库拒绝了 {client}：令牌 {token} 低于门槛 {fence}。{client} 只能从头再来。',
  overwrites: '{other} 和 {client} 都写入了 {value}，一笔取款凭空消失。',
  'writes-last': '{client} 写入 {balance}，两笔取款都已生效。',
  writes: '{client} 写入余额 {value}。',
  'mark.lost-update': '更新丢失：应为 {rightBalance}',
  'mark.db-read': '读到 {value}',
  'mark.db-read-token': '读到 {value}，令牌 {token}',
  'mark.db-write': '写入 {value}',
  'mark.db-refused': '拒绝令牌 {token}',
}

export const RESTART_FORGETS = '唯一的 Redis 没有持久化，一重启，无论哪种锁都会丢。'

export const withdrawalMetrics = {
  lostUpdates: '丢失的更新',
  balance: '最终余额',
  rightBalance: '正确余额',
  overlapMs: '同时持锁的时长',
}
