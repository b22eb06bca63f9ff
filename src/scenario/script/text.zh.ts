import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '脚本',
  summary: '按顺序执行你的命令。',
  invariant: '每一行都能执行，每个 `@expect` 都匹配。',
  variants: { default: { name: '按原样执行', summary: '每一行都等上一行完成后再执行。', caveat: '' } },
  params: {},
  metrics: {
    commands: '发送的命令数',
    errors: '错误回复数',
    expectations: '检查的回复数',
    failedExpectations: '未通过的检查数',
  },
  phrases: {
    command: '第 {line} 行：{client} 发送 `{text}`。',
    failover: '第 {line} 行：等待 {waitedMs} 后，{node} 被确认为新的主节点。',
    sync: '第 {line} 行：等待 {waitedMs} 后，所有运行中的从节点都已同步。',
    say: '{text}',
    said: '“{text}”',
    mismatch: '预期 `{expected}`',
    stalled: '脚本没有执行完。',
    unanswered: '脚本结束时，第 {line} 行仍在阻塞。',
    'unknown.title': '没有做任何检查',
    unchecked: '共执行 {commands} 条命令，{errors} 条报错。在命令后加一行 `@expect`，即可检查它的回复。',
    'holds.title': '脚本执行完毕',
    'holds.detail': '共执行 {commands} 条命令，没有失败的 `@expect`。',
    'expect.title': '回复与预期不符',
    'expect.detail': '第 {line} 行预期 `{expected}`，实际回复是 `{actual}`。',
    'blocked.title': '命令永久阻塞',
    'blocked.detail':
      '第 {line} 行阻塞且没有超时，而第 {stoppedLine} 行在等它的回复。请设置超时，或先用另一个客户端唤醒它。',
    'too-long.title': '命令阻塞过久',
    'too-long.detail': '第 {line} 行的阻塞会超过 {days} 天的模拟时间上限。',
    'no-failover.title': '没有发生故障转移',
    'no-failover.detail': '第 {line} 行等待了 {awaitMs}，始终没有出现新的主节点。',
    'no-sync.title': '从节点未能同步',
    'no-sync.detail': '第 {line} 行等待了 {awaitMs}，仍有运行中的从节点未连上主节点或落后于主节点。',
    'silent.title': '命令没有得到回复',
    'silent.detail': '第 {line} 行在 {silenceMs} 的时限内没有得到回复。',
    'too-much-data.title': '数据量过大',
    'too-much-data.detail':
      '执行到第 {line} 行时，数据量超过了 Faultline 的 {dataMegabytes} MB 上限。所有节点及其文件和队列都计算在内。',
    'too-large-string.title': '字符串过大',
    'too-large-string.detail': '第 {line} 行生成的字符串会超过 Faultline 的 {stringMegabytes} MB 上限。',
    'too-large-reply.title': '命令的输出过大',
    'too-large-reply.detail':
      '第 {line} 行中有命令的输出超过了 Faultline 的上限：{replyMegabytes} MB 或 {replyElements} 个元素。',
    'too-long-lua.title': 'Lua 脚本执行过久',
    'too-long-lua.detail':
      '第 {line} 行的 Lua 超过了 Faultline 的 {luaSteps} 步上限。如果不是死循环，请拆成多次调用。',
    'too-large-lua.title': 'Lua 脚本占用内存过多',
    'too-large-lua.detail':
      '第 {line} 行的 Lua 超过了 Faultline 的内存上限（{luaMegabytes} MB）或嵌套层数上限。',
    'too-much-output.title': '回复过大',
    'too-much-output.detail': '第 {line} 行的回复超过了单次运行的上限：{replies} 条回复、{mebibytes} MiB。',
  },
}
