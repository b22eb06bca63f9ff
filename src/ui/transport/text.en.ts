export const en = {
  group: 'Playback',
  back: 'Back',
  step: 'Step',
  play: 'Play',
  pause: 'Pause',
  previousBeat: 'Previous beat',
  nextBeat: 'Next beat',
  time: 'Time',
  speed: 'Speed',
  space: 'Space',
  legend: { play: 'play', step: 'step', beat: 'beat', speed: 'speed' },
}
