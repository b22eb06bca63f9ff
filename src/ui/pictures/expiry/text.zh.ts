import type { en } from './text.en.ts'

export const zh: typeof en = {
  table: '过期字典',
  live: '未过期',
  dead: '已过期，仍占内存',
  freed: '刚释放',
  cells: '共 {bucketCount} 个桶，每格 {each} 个。阴影是最近一轮扫描，下方放大了它的起点。',
  cellsAlone: '共 {bucketCount} 个桶，每格 {each} 个。阴影是最近一轮扫描。',
  strip: '每一列是一个带编号的桶，里面是它的键。带阴影的桶是这一轮遍历过的。',
  pass: '这一轮遍历了 {buckets} 个桶，检查了 {sampled} 个键，释放了 {expired} 个。',
  noPass: '定期删除此刻没有在扫描。',
  noTable: '这次运行没有记录到定期删除，无法得知桶的情况。',
  chart: '已释放的短期键',
  deadline: '键到期',
  target: '{withinMs} 内释放九成',
}
