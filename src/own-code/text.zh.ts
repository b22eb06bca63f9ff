import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '你自己的代码',
  summary: '每个客户端都是一个独立的进程。',
  invariant: '同名的临界区互不重叠，没有进程因错误退出，每个函数都能返回。',
  variants: { default: { name: '原样运行', summary: '代码未作任何改动。', caveat: '' } },
  params: {},
  metrics: {
    notes: '记录数',
    holds: '进入临界区的次数',
    lostConnections: '与数据节点断开的连接数',
    resent: '你的代码发出后又被重发的命令数',
  },
  phrases: {
    stalled: '有些工作始终没有完成。',
    replay: '重放：{command}',
    'holds.title': '没有发现违规',
    'holds.detail': '临界区没有重叠，没有进程因未捕获的错误退出，也没有函数卡住。',
    'overlap.title': '同时有两个持有者',
    'overlap.detail': '{other} 还在“{label}”里，{client} 就在 {place} 处进去了，两者重叠了 {forMs}。',
    'assertion.title': '断言失败',
    'assertion.detail': '{client} 在 {place} 处断言失败：{message}',
    'uncaught.title': '进程因错误退出',
    'uncaught.detail': '{place} 处的错误没有被捕获，{client} 因此退出：{message}',
    'stuck.title': '函数一直没有返回',
    'stuck.detail':
      '所有服务器都正常，也没有未恢复的故障，但 {client} 过了 {limitMs} 仍未返回，停在 {place}。',
    'unknown.verify-failed':
      '{name} 的 `{fault}` 故障还没恢复，所以这次失败不能算数。请先恢复它再运行。`verify` 在 {place} 处失败：{message}',
    'unknown.verify-exited':
      '`verify` 还没返回，就在 {place} 处以退出码 {code} 退出了。请改为抛出错误，这次失败才算数。',
    'unknown.overdue':
      '{client} 过了 {limitMs} 仍未返回，但 {name} 的 `{fault}` 故障还没恢复。先恢复它，才能看出代码能否自愈。',

    disconnected: '{client} 到 {server} 的一条连接断开。',
    'disconnected.many': '{client} 到 {server} 的 {count} 条连接断开。',
    refused: '{client} 连接 {server} 被拒绝。',
    'refused.many': '{client} 连接 {server} 被拒绝了 {count} 次，最后一次在 {untilMs}。',
    connected: '{client} 连上 {server}。',
    'orphan.ran': '{server} 已执行 {command}，但回复没有到达 {client}。',
    'orphan.ran.many': '{client} 有 {count} 条命令没有收到回复，其中至少一条 {server} 已经执行：{command}。',
    'orphan.never-arrived': '{client} 的 {command} 没有到达 {server}。',
    'orphan.never-arrived.many':
      '{client} 有 {count} 条命令没有收到回复，第一条没有到达 {server}：{command}。',
    'orphan.no-reply': '{client} 到 {server} 的连接关闭时，{command} 还没有收到回复。',
    'orphan.no-reply.many':
      '{client} 到 {server} 的连接关闭时，有 {count} 条命令还没有收到回复，第一条是 {command}。',
    'resend.again': '{client} 向 {server} 重发 {command}。',
    'resend.twice': '{client} 重发 {command}，{server} 把它又执行了一遍。',
    'resend.twice-elsewhere': '{client} 重发 {command}。{earlier} 已经执行过，现在 {server} 又执行了一遍。',
    'resend.alike': '{client} 向 {server} 发出一条命令，内容与没收到回复的那条相同：{command}。',
    error: '{server} 对 {client} 的 {command} 返回错误：{error}',
    'error.many':
      '{server} 对 {client} 的 {count} 条命令返回 `{code}`，最后一次在 {untilMs}。第一条是 {command}：{error}',
    'lost-write': '{earlier} 确认过 {client} 的 {command}，但这次写入没有复制到新主节点 {server}。',
    'lost-write.many':
      '{earlier} 确认过的 {count} 次写入没有复制到新主节点 {server}，第一次是 {client} 的 {command}。',

    'hold.done': '{client} 进入“{label}”，到 {untilMs} 才离开。',
    'hold.lost': '{client} 进入“{label}”，直到进程在 {untilMs} 结束。',
    'hold.open': '{client} 进入“{label}”，运行结束时仍未离开。',
    'hold.many': '{client} 第一次进入“{label}”，前后共 {count} 次。',
    'hold.overlaps': '{other} 还在“{label}”里，{client} 就进去了。',
    note: '{client} 记录“{label}”。',
    'note.value': '{client} 记录“{label}”：{value}',
    'note.many': '{client} 第一次记录“{label}”，前后共 {count} 次，最后一次在 {untilMs}。',
    printed: '{client} 输出：{text}',
    'printed.many': '{client} 第 {count} 次输出：{text}',
    verifies: '`verify` 开始运行。',
    asserts: '{client} 在 {place} 处断言失败：`{code}`',
    fails: '{client} 因 {place} 处的错误退出：{message}',
    exits: '{client} 退出，退出码为 {code}。',
    overdue: '{client} 仍未返回。',
    'overdue.code': '{client} 仍在 {place} 处等待：`{code}`',
    'overdue.dropped':
      '{client} 最后一次发出 {command} 是在 {sentMs}。那条连接没等到回复就关闭了，这次调用始终没有结果。',
    'overdue.unanswered': '{client} 在 {sentMs} 向 {server} 发出 {command}，一直没有收到回复。',

    'more.connections': '（到 {untilMs} 为止，另有 {count} 行关于连接的内容已省略。）',
    'more.commands': '（到 {untilMs} 为止，另有 {count} 行关于未收到回复的命令的内容已省略。）',
    'more.errors': '（到 {untilMs} 为止，另有 {count} 行关于错误回复的内容已省略。）',
    'more.holds': '（到 {untilMs} 为止，另有 {count} 行关于临界区的内容已省略。）',
    'more.notes': '（到 {untilMs} 为止，另有 {count} 行关于记录的内容已省略。）',
    'mark.overlap': '两个持有者',
    'mark.assertion': '断言失败',
    'mark.uncaught': '未捕获的错误',
    'mark.stuck': '仍在等待',
    'mark.again': '重发',
    'mark.twice': '执行了两次',
  },
}
