export const en = {
  light: 'Use the light theme',
  dark: 'Use the dark theme',
}
