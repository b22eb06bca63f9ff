import type { en } from './text.en.ts'

export const zh: typeof en = {
  scenarios: '场景',
  playground: '演练场',
  glossary: '术语表',
  share: '分享',
  shareHint: '复制指向当前时刻的链接',
  embed: '嵌入',
  embedHint: '把这次运行嵌入你的网页',
  copied: '已复制到剪贴板。',
  notCopied: '浏览器不允许自动复制，请从这里手动复制：',
  more: '更多',
  otherLanguage: 'English',
  badAddress: '无法打开这个地址',
  openDefaults: '用默认设置打开该场景',
  dropFault: '去掉这个故障后打开',
  dropLanguage: '用浏览器的语言打开',
  dropTheme: '用默认主题打开',
  dropOption: '去掉这个选项后打开',
  allScenarios: '查看全部场景',
  crashed: '出错了',
  reload: '重新加载',
}
