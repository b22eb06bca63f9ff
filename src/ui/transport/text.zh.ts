import type { en } from './text.en.ts'

export const zh: typeof en = {
  group: '播放控制',
  back: '后退',
  step: '单步',
  play: '播放',
  pause: '暂停',
  previousBeat: '上一幕',
  nextBeat: '下一幕',
  time: '时间',
  speed: '速度',
  space: '空格',
  legend: { play: '播放', step: '单步', beat: '切换幕', speed: '调速' },
}
