import type { en } from './text.en.ts'

export const zh: typeof en = {
  empty: '空',
  down: '已宕机；宕机前有',
  downEmpty: '已宕机；宕机前为空',
  count: '共 {count} 个键',
  overdueCount: '{overdue} 个已过期，尚未删除',
  behind: '落后 {bytes} 字节',
  separator: '；',
  overdue: '已过期，尚未删除',
  removed: { deleted: '已删除', expired: '已过期删除', evicted: '已淘汰' },
  latest: '最近一次变更',
  bytes: '{size} 字节',
  memberDown: '已宕机',
  holder: '已提交的持有者',
  noHolder: '没有已提交的持有者',
  database: '数据库',
  writer: '写入者',
  fence: '最大令牌 {fence}',
  sampled: '这是 {atMs} 时的状态。本次运行事件太多，之后的键变更没有保留。',
}
