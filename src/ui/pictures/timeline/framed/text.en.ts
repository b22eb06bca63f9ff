export const en = {
  /** What a band is called while it goes on, by the key of its own words, which tell how long or how many. */
  soFar: {
    'mark.two-holders': 'two holders',
    'mark.two-masters': 'two masters',
    'mark.outage': 'writes fail',
    'mark.waits': 'waits',
  },
}
