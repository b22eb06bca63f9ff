import type { en } from './text.en.ts'

export const zh: typeof en = {
  programTitle: '名为“{title}”的程序',
  openInEditor: '在编辑器中打开这个程序',
  code: '{atMs} 时的代码',
  files: '你的文件',
  listing: '{file} 的源码',
  noSource: '这次运行的记录里没有 {file} 的源码。',
  someLines: '第 {from} 到 {to} 行，共 {count} 行。',
  nothingSent: '还没有发出命令',
  noLine: '代码行未知',
  waiting: '没有回复',
  inHold: '正持有“{name}”',
  overdue: '始终未返回',
  exited: '已退出',
  output: '{atMs} 时的控制台输出',
  outputList: '控制台输出',
  someOutput: '第 {from} 到 {to} 条，共 {count} 条。移动游标可查看其余输出。',
  standardError: '标准错误',
}
