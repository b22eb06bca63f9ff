import type { en } from './text.en.ts'

export const zh: typeof en = {
  light: '切换到浅色主题',
  dark: '切换到深色主题',
}
