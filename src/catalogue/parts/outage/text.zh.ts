import type { nothingLostEn, outageEn } from './text.en.ts'

export const outageZh: typeof outageEn = {
  'lost-write.title': '丢失了 {lost} 次已确认的写入',
  'lost-write.detail': '{client} 收到了 {acknowledged} 笔订单的写入确认，其中 {lost} 笔找不到了。',
  'never-resumed.title': '写入没有恢复',
  'never-resumed.detail': '{client} 最后 {failed} 次写入全部失败，持续 {forMs}。',

  writes: '{client} 不断向 {node} 上的集合添加订单，并记下每一笔得到确认的写入。',
  crash: '{node} 的进程在 {atMs} 时被杀死。',
  'power-cut': '{node} 在 {atMs} 时断电。',
  'restarts-empty': '{node} 重新启动。磁盘上没有可加载的数据，它是空的。',
  'restarts-loaded': '{node} 重新启动，加载磁盘上的数据。',
  promoted: '故障发生 {afterMs} 后，{node} 被宣布为新的主节点。',
  resumes: '{client} 在 {node} 上恢复写入。此前 {forMs} 内有 {failed} 次写入失败。',
  'still-failing': '{client} 停止写入。最后 {failed} 次写入全部失败，持续 {forMs}。',
  'finds-lost': '{client} 从 {node} 读回集合：{acknowledged} 笔已确认的订单中，有 {lost} 笔不见了。',
  'finds-all': '{client} 从 {node} 读回集合：{acknowledged} 笔已确认的订单一笔不少。',
  'never-read': '{client} 始终没能读回集合，无法得知哪些写入还在。',

  'mark.outage': '{forMs} 内 {failed} 次写入失败',
  'mark.lost': '{lost} 笔已确认却丢失',
}

export const nothingLostZh: typeof nothingLostEn = {
  'holds.title': '没有丢失已确认的写入',
  'holds.detail': '共有 {acknowledgedWrites} 次写入得到确认，没有发现丢失。',
  stalled: '客户端没能恢复写入并读回订单。',
}
