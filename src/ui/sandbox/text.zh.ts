import type { en } from './text.en.ts'

export const zh: typeof en = {
  'endless-turn':
    '程序已被终止：它连续计算了 {turnSeconds} 秒，没有等待过定时器或回复。请检查是否有死循环，或者无穷无尽的 Promise 链。',
  'too-long':
    '程序已被终止：单次运行耗时太长，不适合在页面里跑。请检查是否有永远做不完的工作，或者减少工作量。',
  'too-much-memory':
    '程序已被终止：它在单次运行中分配了超过 {megabytes} MB 内存。请检查是否有东西在无限增长。',
  flood: '程序已被终止：它向页面发送了过多消息。',
  'bad-answer': '程序已被终止：它返回的不是有效的结果。请检查是否有代码改动了 JavaScript 的内置对象。',
  'no-start': '运行程序的沙箱没能启动，可能是被浏览器或嵌入本页的网站拦截了。',
}
