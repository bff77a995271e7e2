/** The style sheet's colours of the same names, for WebGL and for exported figures, which cannot read it. */
export const INKS = {
  light: {
    ink: '#1b1d23',
    soft: '#5d6370',
    accent: '#0b7285',
    caution: '#8a5200',
    first: '#0068a3',
    second: '#b84e00',
    third: '#00775a',
    ground: '#ffffff',
  },
  dark: {
    ink: '#eceef2',
    soft: '#a0a7b5',
    accent: '#5ccfe0',
    caution: '#f2c063',
    first: '#62b8ee',
    second: '#f5a06a',
    third: '#4fd1a5',
    ground: '#121419',
  },
};

export type Theme = keyof typeof INKS;
export type Inks = (typeof INKS)[Theme];

/** Lines differ by dash as well as colour, and use none of the covariate's colours. */
export const lineStyle = ({ accent, ink, soft, caution }: Inks, k: number) => ({
  stroke: [accent, ink, soft, caution][k % 4],
  strokeDasharray: [undefined, '6 4', '1.5 4', undefined, '10 3 2 3'][k % 5],
});
