import type { en } from './text.en.ts'

export const zh: typeof en = {
  title: '你自己的代码',
  summary: '每个客户端都是一个独立的进程。',
  invariant: '同名的临界区互不重叠，没有进程因错误退出，每个函数都能返回。',
  variants: { default: { name: '原样运行', summary: '代码未作任何改动。', caveat: '' } },
  params: {},
  metrics: { notes: '记录数' },
  phrases: {
    fails: '{client} 出错：{message}',
    stalled: '有些工作始终没有完成。',
    'holds.title': '没有出问题',
    'holds.detail': '临界区没有重叠，没有进程因错误退出，也没有函数卡住。',
    'overlap.title': '同时有两个持有者',
    'overlap.detail': '{other} 还在“{label}”里，{client} 就进去了，两者重叠了 {forMs}。',
    'assertion.title': '断言失败',
    'assertion.detail': '{client} 在 {place} 处断言失败：{message}',
    'uncaught.title': '进程因错误退出',
    'uncaught.detail': '{place} 处的错误没有被捕获，{client} 因此退出：{message}',
    'stuck.title': '函数一直没有返回',
    'stuck.detail': '所有服务器都正常，也没有未恢复的故障，但 {client} 过了 {limitMs} 仍未返回。',
    'unknown.verify-failed':
      '{name} 还没恢复，`verify` 就在 {place} 处失败了：{message} 给 {name} 加上 `restart` 或 `resume`，这次失败才算数。',
    'unknown.overdue':
      '{client} 过了 {limitMs} 仍未返回，但 {name} 的 `{fault}` 故障还没恢复。先恢复它，才能看出代码能否自愈。',
  },
}
