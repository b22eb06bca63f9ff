import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '脚本',
  summary: '在单个 Redis 节点上按顺序执行你的命令。',
  invariant: '每一行都能执行，每个 `@expect` 都匹配。',
  variants: { default: { name: '按原样执行', summary: '每一行都等上一行完成后再执行。', caveat: '' } },
  params: {},
  metrics: { commands: '发送的命令数', expectations: '检查的回复数', failedExpectations: '未通过的检查数' },
  phrases: {
    command: '第 {line} 行：{client} 发送 `{text}`。',
    mismatch: '预期 `{expected}`',
    stalled: '脚本没有执行完。',
    unanswered: '脚本结束时，第 {line} 行仍在阻塞。',
    'holds.title': '脚本执行完毕',
    'holds.detail': '共执行 {commands} 条命令，没有失败的 `@expect`。',
    'expect.title': '回复与预期不符',
    'expect.detail': '第 {line} 行预期 `{expected}`，实际回复是 `{actual}`。',
    'blocked.title': '命令永久阻塞',
    'blocked.detail':
      '第 {line} 行阻塞且没有超时，而第 {stoppedLine} 行在等它的回复。请设置超时，或先用另一个客户端唤醒它。',
    'too-long.title': '命令阻塞过久',
    'too-long.detail': '第 {line} 行的阻塞会超过 {days} 天的模拟时间上限。',
    'silent.title': '命令没有得到回复',
    'silent.detail': '第 {line} 行在 {silenceMs} 的时限内没有得到回复。',
    'too-much-output.title': '回复过大',
    'too-much-output.detail': '第 {line} 行的回复超过了单次运行的上限：{replies} 条回复、{mebibytes} MiB。',
  },
}
